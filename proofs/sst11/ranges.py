"""The exponents of the appendix, where p' is the auxiliary exponent of Lemma 15."""

EXPONENTS = "1 <= p < r <= 2"
THREE_EXPONENTS = "1 <= p < p' < r <= 2"
FROM_ONE = "The paper says only p < r. We take p ≥ 1, where its norms are norms."
