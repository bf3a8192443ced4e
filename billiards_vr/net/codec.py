"""Turns messages into bytes, and checks every byte that comes back."""

import zlib
from collections.abc import Callable
from typing import Annotated, Any, Generic, TypeVar

from pydantic import ConfigDict, TypeAdapter
from pydantic_core import SchemaValidator

from billiards_vr.net.checks import check_an_update
from billiards_vr.net.messages import GuestMessage, RoomMessage, Update
from billiards_vr.net.wire import Tagged

LARGEST_UNPACKED = 2**21
"""Bytes of JSON, in a message from the room."""
LARGEST_INTEGER = 2**64

_Message = TypeVar("_Message")

_LIMITS: dict[str, dict[str, object]] = {
    "float": {"ge": -1e9, "le": 1e9, "allow_inf_nan": False},
    "int": {"ge": -LARGEST_INTEGER, "le": LARGEST_INTEGER},
    "str": {"max_length": 1000},
}


class BadMessageError(ValueError):
    """The other end has sent something that no copy of the game would."""


class Codec(Generic[_Message]):
    """Strict JSON, with no unknown key, and with limits on every number and string."""

    def __init__(self, kind: Any) -> None:
        # In a tuple, since a dataclass at the top would not be handed the configuration.
        self.adapter: TypeAdapter[tuple[_Message]] = TypeAdapter(
            tuple[kind], config=ConfigDict(extra="forbid")
        )
        self._validator = SchemaValidator(_limited(self.adapter.core_schema))

    def write(self, message: _Message) -> bytes:
        return self.adapter.dump_json((message,), exclude_defaults=True)[1:-1]

    def read(self, data: bytes) -> _Message:
        try:
            message: _Message = self._validator.validate_json(b"[%b]" % data, strict=True)[0]
        except (ValueError, TypeError) as error:  # the second, for a default that is read-only
            raise BadMessageError(str(error)) from None
        return message


def _limited(schema: Any) -> Any:
    if type(schema) in (list, tuple):
        return type(schema)(map(_limited, schema))
    if not isinstance(schema, dict):
        return schema
    kind = schema.get("type")
    limits = _LIMITS.get(kind, {}) if isinstance(kind, str) else {}
    return {**limits, **{k: v if k == "default" else _limited(v) for k, v in schema.items()}}


FROM_A_GUEST: Codec[GuestMessage] = Codec(Annotated[GuestMessage, Tagged()])
FROM_THE_ROOM: Codec[RoomMessage] = Codec(Annotated[RoomMessage, Tagged()])

write_for_the_room: Callable[[GuestMessage], bytes] = FROM_A_GUEST.write
read_from_a_guest: Callable[[bytes], GuestMessage] = FROM_A_GUEST.read


def write_for_a_guest(message: RoomMessage) -> bytes:
    return zlib.compress(FROM_THE_ROOM.write(message), 1)


def read_from_the_room(data: bytes) -> RoomMessage:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(data, LARGEST_UNPACKED)
    except zlib.error as error:
        raise BadMessageError(str(error)) from None
    if not inflater.eof:
        raise BadMessageError("it is cut short, or too long")
    message = FROM_THE_ROOM.read(text)
    if isinstance(message, Update) and (fault := check_an_update(message)):
        raise BadMessageError(fault)
    return message
