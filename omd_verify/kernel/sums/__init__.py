"""Claims about sums and sequences, reduced to scalar ones."""
