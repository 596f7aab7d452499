"""Expressions, and how their types fit together."""
