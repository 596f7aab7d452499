"""The checked program, lowered to Python's `ast` and compiled.

No source text is made. Every identifier is invented here, the author's words stand only in constants, and the
code has no builtins, so a pack can reach nothing but the engine's own functions.
"""
