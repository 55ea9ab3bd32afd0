"""Lemma 13: the tail bound."""
