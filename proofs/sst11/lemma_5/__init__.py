"""Lemma 5: low regret implies M-type."""
