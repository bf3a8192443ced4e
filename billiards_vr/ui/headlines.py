"""News of the table, with the tone and the balls that decide how its card is drawn."""

from enum import Enum, auto
from typing import NamedTuple

from billiards_vr.model.balls import Ball


class Tone(Enum):
    PLAIN = auto()
    POT = auto()
    FOUL = auto()
    WIN = auto()
    COACH = auto()


class Headline(NamedTuple):
    words: str
    detail: str = ""
    tone: Tone = Tone.PLAIN
    label: str = ""
    """Such as "Foul". The words follow it, so they begin in lower case."""
    balls: tuple[Ball, ...] = ()
    """Those that went down."""
    score: str = ""
    """The score, or a tip for the break. Only `text` has it, since the desktop has a strip."""

    @property
    def text(self) -> str:
        """All of it as plain text, for a headset's sign."""
        words = f"{self.label}: {self.words}" if self.label else self.words
        return "\n".join(filter(None, (f"{words} {self.detail}".strip(), self.score)))


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves a name's capitals alone."""
    return words[:1].upper() + words[1:]
