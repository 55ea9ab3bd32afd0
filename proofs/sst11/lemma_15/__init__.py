"""Lemma 15: the M-type bound, where 1104 arises."""
