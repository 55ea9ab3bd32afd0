"""Untrusted search for the certificates that the kernel checks."""
