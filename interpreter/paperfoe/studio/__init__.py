"""The page on which a designer writes, tries, checks and publishes a bot."""
