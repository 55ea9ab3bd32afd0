"""Searches for worst cases. They are untrusted: every bound comes from the kernel."""
