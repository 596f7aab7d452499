"""Starting, zipping and installing packs, and importing tables."""
