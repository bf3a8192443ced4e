"""What a dedicated room keeps on disk, so that it goes on after being killed."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from billiards_vr.bar.members import Member
from billiards_vr.errors import SceneError, UserError
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.online import MOST_GUESTS
from billiards_vr.net.certificate import RoomCertificate
from billiards_vr.net.codec import BadMessageError, Codec
from billiards_vr.net.messages import GameCopy
from billiards_vr.net.wire import Token
from billiards_vr.storage.background_writer import BackgroundWriter
from billiards_vr.storage.files import (
    UnusableFileError,
    read_stored,
    set_aside_with_a_message,
    sweep,
    write_atomically,
)
from billiards_vr.storage.text import parse_json


@dataclass(frozen=True)
class KeptGuest:
    member: Member
    look: FigureLook
    token: Token
    address: str = ""


@dataclass(frozen=True)
class KeptRoom:
    format: Literal[1]
    secret: Annotated[str, Field(pattern="^[0-9a-f]{20}$")]
    certificate: Annotated[str, Field(max_length=10_000)]
    guests: Annotated[tuple[KeptGuest, ...], Field(max_length=MOST_GUESTS)]
    game: GameCopy | None


_CODEC: Codec[KeptRoom] = Codec(KeptRoom)


class RoomFile:
    def __init__(self, folder: Path) -> None:
        """Raises UserError if its file must be left alone. A damaged one is set aside."""
        self._path = folder / "room.json"
        self._writer = BackgroundWriter(folder, "The room was not saved.", "It is saved again.")
        self.messages = self._writer.messages
        sweep(folder)
        try:
            self.kept = self._read()
        except UnusableFileError as error:
            raise UserError(str(error)) from None

    def keep(self, room: KeptRoom) -> None:
        if room != self.kept:
            self.kept, path = room, self._path
            self._writer.save(path, lambda: write_atomically(path, _CODEC.write(room).decode()))

    def close(self) -> None:
        self._writer.close()

    def _read(self) -> KeptRoom | None:
        try:
            room = _CODEC.read(json.dumps(read_stored(self._path, parse_json)[0]).encode())
            RoomCertificate.from_text(room.certificate)
        except FileNotFoundError:
            return None
        except SceneError as damage:
            self.messages.append(set_aside_with_a_message(self._path, damage))
        except (BadMessageError, ValueError, UserError):
            cause = SceneError(f"{self._path}: is not a room's file")
            self.messages.append(set_aside_with_a_message(self._path, cause))
        else:
            return room
        return None
