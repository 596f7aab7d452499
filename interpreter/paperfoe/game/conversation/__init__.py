"""The player's side of a game, free of input and output."""
