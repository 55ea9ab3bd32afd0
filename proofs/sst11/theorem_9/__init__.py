"""Theorem 9: mirror descent is universal."""
