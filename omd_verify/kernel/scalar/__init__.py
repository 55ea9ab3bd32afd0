"""Certificates for claims about real numbers. docs/scalar-rules.md states the rules.

An expression may be undefined at some points. Everything here that rewrites one keeps this
promise: at each point of the region where the input is defined, so is the output, and they agree.
"""
