"""Proving and refuting claims about sums and sequences."""
