"""Where rolls, cards and answers come from."""
