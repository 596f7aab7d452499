"""The tree to one checked program, and the one reader of typed values."""
