"""The clipboard's process. On X11, what it has copied lasts for as long as it runs."""

from billiards_vr.worker_process import serve

_MOST_LETTERS = 1000


def _answer(text: str | None) -> str | None:
    """Copies the text; or with none, pastes."""
    try:
        import copykitten
    except ImportError:  # it costs the clipboard, and not the game
        return None
    try:
        if text is None:
            return copykitten.paste()[:_MOST_LETTERS]
        copykitten.copy(text)
    except copykitten.CopykittenError:
        return None
    return text


if __name__ == "__main__":
    serve(_answer)
