"""Lemma 11: M-type and uniformly convex regularisers."""
