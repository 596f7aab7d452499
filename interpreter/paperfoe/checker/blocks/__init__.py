"""The bodies of blocks: rules, `choose`, steps and examples."""
