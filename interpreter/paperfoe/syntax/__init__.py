"""Rule text to a tree with places and comments, and back again."""
