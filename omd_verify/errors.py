"""The one error that bad input raises."""


class InputError(ValueError):
    """The user's input cannot be used. The message says why, and is shown as it is."""
