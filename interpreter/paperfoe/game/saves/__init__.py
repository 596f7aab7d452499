"""A game as text, and on disk."""
