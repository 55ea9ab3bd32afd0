"""Papers and their claims, and running them."""
