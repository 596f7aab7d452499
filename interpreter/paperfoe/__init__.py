"""The language in which tabletop designers write solo opponents."""
