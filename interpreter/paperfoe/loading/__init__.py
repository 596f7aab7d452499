"""Where a front finds what it hands to a game: packs by path or name, and the facts to start from."""
