"""Runs under either Python."""


def told(value):
    """A view as text, the same from both."""
    if isinstance(value, dict):
        value = sorted(value.items())
    if isinstance(value, (list, tuple, bytes, bytearray)):
        return "(" + " ".join([told(each) for each in value]) + ")"
    return str(value).replace("\n", "/")
