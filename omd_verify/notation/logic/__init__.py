"""The notation of derivations: quantifiers, functions, and pointwise arithmetic on vectors."""

from .reader import read_logic

__all__ = ["read_logic"]
