"""Lemma 14: the weak-type bound."""
