"""The untrusted search that turns one line of a proof into kernel steps."""
