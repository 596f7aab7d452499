"""A bot and its games: turns, undo, saves and the conversation, free of input and output."""
