"""Proposition 16: the reverse Hölder principle."""
