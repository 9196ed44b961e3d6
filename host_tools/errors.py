"""The one error that the command reports without a traceback."""

import lzma
import zipfile
import zlib

# What reading a bad zip raises. One with a password, or packed in some other way: RuntimeError.
SPOILT_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, RuntimeError)


class BadInput(Exception):
    """Bad input or usage: exit status 2. The message names the file, the place and the cause."""
