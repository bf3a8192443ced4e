"""The protocol is pinned, and its readers take any bytes without harm."""

import json
import random
import zlib
from dataclasses import fields, is_dataclass
from enum import EnumType
from pathlib import Path

import pytest

from billiards_vr.app.frame import play_frame
from billiards_vr.errors import UserError
from billiards_vr.model.frames import InputFrame
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.online import PROTOCOL
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.net import codec
from billiards_vr.net.codec import BadMessageError, read_from_a_guest, read_from_the_room
from billiards_vr.net.datagrams import bundles, labelled, unbundled
from billiards_vr.net.guest.remote_bar import RemoteBar
from billiards_vr.net.messages import Ask, Update
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.client import Client
from billiards_vr.ui.hud import hud_text
from tests.online.games import EIGHT_BALL
from tests.online.sample import recorded_evening

SAMPLE = Path(__file__).with_name(f"protocol-{PROTOCOL}.jsonl")
ODD_VALUES = (
    None,
    True,
    -1,
    0,
    3,
    99,
    2**70,
    1e8,
    -1e8,
    1e300,
    "",
    "cue",
    "3",
    "black",
    "cutthroat",
    "\x00",
    "é" * 2000,
    [],
    {},
)


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    return recorded_evening(tmp_path_factory.mktemp("evening"))


def mutated(line, rng):
    """With one value changed, dropped or repeated; or with one byte changed."""
    if rng.random() < 0.1:
        at = rng.randrange(len(line))
        return line[:at] + bytes([rng.randrange(256)]) + line[at + rng.randrange(2) :]
    holder = whole = json.loads(line)
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.93):
            break
        holder = holder[key]
    if (chance := rng.random()) < 0.15:
        del holder[key]
    elif chance < 0.25 and isinstance(holder, list):
        holder.append(holder[key])
    else:
        holder[key] = rng.choice(ODD_VALUES)
    return json.dumps(whole).encode()


def test_the_stored_sample_of_this_protocol_reads_and_writes_back_the_same():
    lines = [line.split(b" ", 1) for line in SAMPLE.read_bytes().splitlines()]
    readers = {b"guest": codec.FROM_A_GUEST, b"room": codec.FROM_THE_ROOM}
    for sender, line in lines:
        written = readers[sender].write(message := readers[sender].read(line))
        assert (readers[sender].read(written), len(written)) == (message, len(line))
    assert len(lines) > 20


def shapes(schema):
    """Each class in a message with its fields, and each enum with its values."""
    if isinstance(schema, list | tuple):
        yield from (line for part in schema for line in shapes(part))
    elif isinstance(schema, dict):
        kind = schema.get("cls") or schema.get("function")
        if isinstance(kind, EnumType):
            yield f"{kind.__name__}: {' '.join(f'{m.name}={m.value}' for m in kind)}"
        elif isinstance(kind, type) and is_dataclass(kind):
            yield f"{kind.__name__}: {' '.join(field.name for field in fields(kind))}"
        elif hasattr(kind, "_fields"):
            yield f"{kind.__name__}: {' '.join(kind._fields)}"
        yield from shapes(list(schema.values()))


def protocol_in_words():
    schemas = [each.adapter.core_schema for each in (codec.FROM_A_GUEST, codec.FROM_THE_ROOM)]
    return sorted(set(shapes(schemas)))


def test_no_message_changes_its_shape_unless_the_protocol_is_raised():
    assert protocol_in_words() == SAMPLE.with_suffix(".txt").read_text("utf-8").splitlines()


def test_a_stroke_arrives_to_the_last_bit():
    rng = random.Random(1)
    for _ in range(2000):
        ask = Ask(
            1, 0, 0, StrikeMove(*(rng.random() * 10 ** rng.randint(-12, 2) for _ in range(5)))
        )
        assert read_from_a_guest(codec.write_for_the_room(ask)) == ask


def test_no_message_from_a_guest_harms_the_room(evening, house):
    rng, room, read = random.Random(2), house(EIGHT_BALL), 0
    ann, bob = room.gather("Ann", "Bob")
    for serial in range(1, 2500):
        keys = json.loads(rng.choice(evening[0]))
        keys["value"] |= {"serial": serial, "game": room.state.games_started}
        keys["value"]["ruling"] = room.state.match.ruling_number
        try:
            read_from_a_guest(data := mutated(json.dumps(keys).encode(), rng))
        except BadMessageError:
            continue
        read += 1
        ann.handler.on_message(data)
        room.run(0.1)
    room.settle()
    assert read > 100
    room.assert_agreed(bob)


def test_no_message_from_a_room_harms_a_guest(evening):
    """It is refused; or it is played on, with a client, and at worst ends the visit."""
    rng, played = random.Random(3), 0
    welcome, *updates = (read_from_the_room(zlib.compress(line)) for line in evening[1])
    starts = [n for n, update in enumerate(updates) if any(c.scene for c in update.table)]
    for _ in range(2500):
        number = rng.randrange(len(updates))
        try:
            message = read_from_the_room(zlib.compress(mutated(evening[1][number + 1], rng)))
        except BadMessageError:
            continue
        if isinstance(message, Update) and played < 50:
            played += 1
            start = max((n for n in starts if n < number), default=0)  # of the game before
            play_through(welcome.member, [*updates[start:number], message])
    assert played == 50


def play_through(member, updates):
    bar = RemoteBar(member, lambda ask: None, None)
    try:
        for update in updates:
            bar.begin_again(member)
            bar.receive(update)
        client = Client(bar, Settings())
        for _ in range(3):
            play_frame(bar, {client: InputFrame(0.02, Pose(Vec3(z=1.65)))})
            hud_text(client)
            client.state()
        client.close()
    except UserError:
        pass
    finally:
        bar.close()


@pytest.mark.parametrize(
    "data",
    [b"", b"junk", zlib.compress(b" " * (codec.LARGEST_UNPACKED + 1)), zlib.compress(b"{}")[:-3]],
    ids=["empty", "junk", "a bomb", "cut short"],
)
def test_a_room_message_that_does_not_unpack_is_refused(data):
    with pytest.raises(BadMessageError):
        read_from_the_room(data)


def test_pieces_come_out_of_their_bundles_whole_or_not_at_all():
    rng = random.Random(4)
    for _ in range(300):
        pieces = [(rng.randint(-1, 9), 1, rng.randbytes(rng.randrange(300))) for _ in range(12)]
        made = list(bundles((labelled(*piece) for piece in pieces), 1100))
        assert max(map(len, made)) <= 1100
        assert [piece for bundle in made for piece in unbundled(bundle)] == pieces
        cut = list(unbundled(made[0][: rng.randrange(len(made[0]))]))
        assert cut == pieces[: len(cut)]
