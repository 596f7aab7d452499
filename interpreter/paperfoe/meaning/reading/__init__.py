"""The one reader of typed values, for facts files, cells, `--set`, answers and saves, and the ways back."""
