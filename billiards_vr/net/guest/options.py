"""What the game and its link's process tell each other, besides the room's own messages."""

import secrets
from enum import Enum, auto
from typing import NamedTuple

from billiards_vr.model.figures import FigureLook
from billiards_vr.model.online import Address
from billiards_vr.net.messages import Hello


class JoinOptions(NamedTuple):
    address: Address
    key: bytes | None
    """The invitation's secret. With none the guest knocks, and `fingerprint` names the room."""
    hello: Hello
    fingerprint: bytes | None = None
    sees_and_hears: bool = True
    """Whether it sees and hears the others. A bot does not."""


def new_hello(name: str, look: FigureLook) -> Hello:
    return Hello(name, look, secrets.token_hex(16))


OwnPose = tuple[bytes, float, float, float, float, float, float, float]
"""A packed presence, then the ear's place and rotation. A class would be slower to pickle."""


class LinkEvent(Enum):
    KNOCKING = auto()
    DROPPED = auto()  # and is being tried again
    LEAVE = auto()  # from the game
