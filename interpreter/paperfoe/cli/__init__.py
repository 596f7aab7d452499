"""The `paperfoe` command."""
