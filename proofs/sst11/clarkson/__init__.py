"""Clarkson's inequality, on which the regulariser for r > 2 rests."""
