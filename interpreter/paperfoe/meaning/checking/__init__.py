"""The checker: one module for each part of the language. `meaning.checker` runs them in order."""
