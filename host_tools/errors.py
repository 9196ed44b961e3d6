"""The one error that the command reports without a traceback."""


class BadInput(Exception):
    """Bad input or usage: exit status 2. The message names the file, the place and the cause."""
