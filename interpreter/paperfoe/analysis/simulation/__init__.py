"""Many seeded games, or many samples of one decision, and what came of them."""
