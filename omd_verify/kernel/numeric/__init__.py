"""Rigorous numbers. One contract: an enclosure contains every true value."""
