"""Lemma 2: the regret of mirror descent."""
