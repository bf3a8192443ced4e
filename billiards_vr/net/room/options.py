"""What a room is told as it starts, and what it tells whoever runs it."""

from pathlib import Path
from typing import NamedTuple

from billiards_vr.bar.members import Guest
from billiards_vr.model.online import Address, Knock, RouterAnswer
from billiards_vr.net.invitation import Invitation
from billiards_vr.net.messages import GameCopy
from billiards_vr.storage.scenes.scene import Scene

EVERY_ADDRESS = "0.0.0.0"


class RoomOptions(NamedTuple):
    game: Scene | GameCopy
    home: Path
    """The folder in which each room has its own."""
    bind: Address
    outside_address: str | None = None
    """For the invitation, where the machine's own is not the one that friends can reach."""
    host: tuple[str, str] | None = None
    """Their name and their token. A dedicated room has none."""
    named_rules: str | None = None
    named_table: str | None = None
    """A kept game is passed over if it differs in either of these."""


class RoomStatus(NamedTuple):
    address: Address
    """Where this machine reaches it."""
    invitation: Invitation
    far_invitation: Invitation | None
    guests: tuple[Guest, ...]
    knocks: tuple[Knock, ...]
    is_asking_the_router: bool
    router: RouterAnswer | None
