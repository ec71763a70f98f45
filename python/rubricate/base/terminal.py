"""Makes a document's text safe to show in a terminal."""

# C0, DEL and C1. Every escape sequence starts with one of them, and is plain text without it.
_CONTROLS = [*range(0x20), *range(0x7F, 0xA0)]
_SPELT_OUT = {code: f"\\x{code:02x}" for code in _CONTROLS if chr(code) not in "\t\n"}


def printable(text: str) -> str:
    r"""`text` with each control character spelt out, apart from tabs and line ends.

    >>> print(printable("Dues \x1b[2J rise"))
    Dues \x1b[2J rise
    """
    # A carriage return on its own would let the text after it overwrite the line.
    return text.replace("\r\n", "\n").translate(_SPELT_OUT)
