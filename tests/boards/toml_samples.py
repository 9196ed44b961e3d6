"""Files for our reader of settings.toml. A test on the emulator gives CircuitPython the same."""

GETENV = [
    (b"K = 7", "7"),
    (b" \tK=7 # note\r\n", "7"),
    (b"K = two words  \r\n", "two words"),
    (b"K = 'GP7'\n", "'GP7'"),
    (b'K = "a # b" # c\r\n', "a # b"),
    (b'K = "\\u00e9\\t\\"\\q"', '\u00e9\t"q'),
    (b'K = ""\n', ""),
    (b'K = "\\u00g9"\n', None),
    (b'K = "open\nK = 1\n', None),
    (b'K = "a" b\n', None),
    (b"K =\nK = 1\n", None),
    (b"K = # note\n", ""),
    (b"K = 1\nK = 2\n", "1"),
    (b"KK = 1\n\n# K = 2\nk = 3\nK = 4\n", "4"),
    (b"A = 1\n  [table]\nK = 1\n", None),
    (b"A = [1]\nK = 1\n", "1"),
    (b"A = 1\rK = 1\r", None),
    (b"\xef\xbb\xbfK = 1\n", None),
    (b"\xef\xbb\xbf# note\nK = 1\n", "1"),
    ("K = 1\n".encode("utf-16"), None),
]

_OWNERS = 'BIRDTABLE_PIEZO = 16\r\nMINE = "grün"\r\n'
HIDDEN = {
    "table heading": f"  [birdtable]\r\n{_OWNERS}".encode(),
    "byte order mark": _OWNERS.encode("utf-8-sig"),
    "a return alone": f"# mine\r{_OWNERS}".replace("\n", "").encode(),
    "curly quotes": _OWNERS.replace(" 16", "\u00a0\u201cGP16\u201d").encode(),
    "UTF-16": _OWNERS.encode("utf-16"),
}
