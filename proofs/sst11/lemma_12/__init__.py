"""Lemma 12: bounded p-variation bounds the expected norm."""
