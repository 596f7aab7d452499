"""The evaluator. All chance and all questions pass through its umpire."""
