"""Turns the others' packets into keyframes that are ready to draw. It runs in the link process."""

import math
from collections.abc import Collection, Mapping

import numpy as np

from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.figures import Figure, Mood
from billiards_vr.model.hand_shapes import HandPose
from billiards_vr.model.presence import Presence
from billiards_vr.model.space import UP, Pose, Vec3
from billiards_vr.model.table import TableSpec
from billiards_vr.net.presence import unpack
from billiards_vr.net.presence_buffer import PresenceBuffer
from billiards_vr.ui.figures import rows
from billiards_vr.ui.figures.face import AnimatedFace
from billiards_vr.ui.figures.keyframes import INTERVAL, MOST_FIGURES, CrowdMember, CrowdUpdate
from billiards_vr.ui.figures.puppet import Physique, Puppet

_LOWEST_HEAD, _HIGHEST_HEAD = 0.6, 2.05  # above the floor
_EYES_TO_CHEST = 0.2
_FARTHEST_HAND, _FARTHEST_TIP = 1.15, 2.6  # from the chest
_LONGEST_STEP = 0.1  # seconds


class Crowd:
    """`now` is in seconds, by this machine's clock."""

    def __init__(self) -> None:
        self._table = NINE_FOOT
        self._people: dict[int, _Person] = {}
        self._allowed: frozenset[int] | None = None
        self._solved_at = -math.inf
        self._sent: tuple[tuple[CrowdMember, ...], bytes] = (), b""

    @property
    def heads(self) -> Mapping[int, Vec3]:
        return {number: person.head for number, person in self._people.items()}

    def set_table(self, table: TableSpec) -> None:
        if table != self._table:  # or an equal copy would have every puppet built again
            self._table = table

    def keep_only(self, numbers: Collection[int]) -> None:
        """Anyone else is forgotten, and not heard again."""
        self._allowed = allowed = frozenset(numbers)
        self._people = {n: person for n, person in self._people.items() if n in allowed}

    def hear(self, number: int, packet: bytes, now: float) -> None:
        """An invalid packet is dropped."""
        if self._allowed is not None and number not in self._allowed:
            return
        try:
            presence, time = unpack(packet)
        except ValueError:
            return
        if person := self._people.get(number):
            person.buffer.add(presence, time, now)
        elif len(self._people) < MOST_FIGURES:
            self._people[number] = _Person(number, presence, PresenceBuffer(presence, time, now))

    def take(self, now: float) -> CrowdUpdate | None:
        """The next keyframe. There is none between keyframes, nor while nothing changes."""
        if (seconds := now - self._solved_at) < 0.75 * INTERVAL:
            return None
        self._solved_at, seconds = now, min(seconds, _LONGEST_STEP)
        people = self._people.values()
        members = tuple(person.solve(self._table, now, seconds) for person in people)
        keyframe = members, b"".join(person.rows.tobytes() for person in people)
        if keyframe == self._sent:
            return None
        self._sent = keyframe
        return CrowdUpdate(now, *keyframe)


class _Person:
    def __init__(self, number: int, presence: Presence, buffer: PresenceBuffer) -> None:
        self.buffer, self.rows = buffer, rows.at_rest()
        self.head = presence.figure.head.position
        self._number, self._jumps = number, 0
        self._face = AnimatedFace(presence.figure.mood, blinks_at=1.7 * number)
        self._puppet: Puppet | None = None
        self._written: Physique | None = None

    def solve(self, table: TableSpec, now: float, seconds: float) -> CrowdMember:
        figure, carried = self.buffer.play(now)
        figure = _humanly_possible(figure, table.floor)
        self.head = figure.head.position
        if not self._puppet or self._puppet.table is not table:
            self._puppet = Puppet(figure, table)
        elif self._jumps != self.buffer.jumps:
            self._puppet.jump(figure)
        self._jumps = self.buffer.jumps
        self._puppet.follow(figure, seconds)
        turns = self.rows[rows.TURNS]
        if (physique := self._puppet.physique) is not self._written:
            self._written = physique
            rows.write_body(self.rows, physique)
        self._face.follow(self.rows, figure.mood, now)
        rows.write_cue(self.rows, figure.cue, is_on_a_shot=figure.mood is Mood.INTENT)
        carried = tuple(each for each in carried if each.ball in table.balls)
        rows.write_carried(self.rows, carried)
        # Of the two quaternions for each turn, the one nearer to the last blends the short way.
        flipped = rows.TURNS[np.einsum("ij,ij->i", turns, self.rows[rows.TURNS]) < 0]
        self.rows[flipped] *= -1
        return CrowdMember(self._number, figure.look, self._jumps, tuple(c.ball for c in carried))


def _humanly_possible(figure: Figure, floor: float) -> Figure:
    """A controller left on a desk, or a forged packet, must not stretch an arm across the room."""
    (x, y, z), turn = figure.head
    head = Pose(Vec3(x, y, max(floor + _LOWEST_HEAD, min(floor + _HIGHEST_HEAD, z))), turn)
    chest = head.position - UP * _EYES_TO_CHEST

    def in_reach(hand: HandPose | None) -> HandPose | None:
        return hand if hand and math.dist(hand.wrist.position, chest) < _FARTHEST_HAND else None

    cue = figure.cue
    cue = cue if cue and math.dist(cue.position, chest) < _FARTHEST_TIP else None
    hands = in_reach(figure.hands[0]), in_reach(figure.hands[1])
    return Figure(figure.look, head, hands, cue, figure.mood)
