"""Makes a file's name, or a player's text, safe to show: on a terminal, in a picture, in the bar.

It imports nothing, since it is loaded before Ctrl-C can be caught.
"""

_UNDECODED = range(0xDC80, 0xDD00)  # how Python holds a name's bytes that are not text
_UNSAFE = (
    range(0x20),  # controls
    range(0x7F, 0xA0),
    range(0x2028, 0x202F),  # line breaks, and marks that reverse the text's direction
    range(0x2066, 0x206A),
    range(0xD800, 0xE000),  # halves of surrogate pairs
    range(0xFFFE, 0x10000),  # XML forbids them
)


def printable(text: str, keeping: str = "") -> str:
    """Escape line breaks, control characters and undecodable bytes, but for those in `keeping`."""
    if text.isprintable():
        return text
    unsafe = {
        code: escape(chr(code))
        for code in map(ord, set(text).difference(keeping))
        if any(code in codes for codes in _UNSAFE)
    }
    return text.translate(unsafe)


def printable_lines(text: str) -> str:
    return printable(text, keeping="\n\t")


def printable_message(text: str) -> str:
    """Join a message's lines into one, since a library's error may have several."""
    return printable(" ".join(text.splitlines()))


def encodable(text: str) -> str:
    """Escape only what UTF-8 cannot hold."""
    return "".join(escape(c) if "\ud800" <= c <= "\udfff" else c for c in text)


def escape(character: str) -> str:
    r"""As Python writes it: \n, \x1b or \u7403. A byte that is not text is written as \xe9."""
    if ord(character) in _UNDECODED:
        return f"\\x{ord(character) - 0xDC00:02x}"
    return character.encode("unicode_escape").decode()
