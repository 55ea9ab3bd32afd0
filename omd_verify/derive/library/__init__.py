"""General lemmas, derived from the axioms and the facts."""
