"""`paperfoe play` in a terminal."""
