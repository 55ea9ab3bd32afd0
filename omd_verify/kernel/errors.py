"""How the kernel says no."""


class Rejected(Exception):
    """A term, step or certificate is not valid. This says nothing about the claim itself."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)
