"""Bytes to text, text to cells that remember their line, and the packs that hold them."""
