"""Putting a turn right without asking again what need not be asked."""
