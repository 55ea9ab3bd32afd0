"""The adaptive lemma: mirror descent whose step size follows the losses."""
