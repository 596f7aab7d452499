"""The page that plays a pack, from a server or as a static site."""
