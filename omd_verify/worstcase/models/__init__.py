"""Terms of the logic on finite models, in floating point. Nothing here gives a verdict."""
