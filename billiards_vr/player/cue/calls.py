"""The call for the next shot: the player's own, or else the pot or the ball that the aim shows."""

import math
from dataclasses import replace
from typing import NamedTuple

from billiards_vr.bar.link import Link
from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import Pulse
from billiards_vr.model.moves import Call, Declaration, Nomination, Pot, StrikeMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.player.hand import Hand
from billiards_vr.player.messages import Called, Nominated, Remark, Tell
from billiards_vr.rules.protocol import Calls
from billiards_vr.rules.still_table import StillTable

_POINTING_SLACK = 0.12
_NO_CALLS = Calls()


class Offer(NamedTuple):
    """A combination, bank or kick. It counts only once the player has accepted it."""

    pot: Pot
    kind: ShotKind


class CallChooser:
    """Keeps what the player has called, and reads the rest of a call from their aim."""

    def __init__(self, link: Link, tell: Tell) -> None:
        self.pocket: Pocket | None = None
        self.ball: Ball | None = None
        self._declaration: Declaration | None = None
        self._link, self._tell = link, tell
        self._cached: tuple[float, StillTable, lines.Intention] | None = None

    @property
    def allowed(self) -> Calls:
        """What this player may call now."""
        state = self._link.state
        return _NO_CALLS if state.is_waiting(self._link.member) else state.match.calls

    @property
    def wants_pots(self) -> bool:
        """Whether the rules want a ball and a pocket called now."""
        return bool(self.allowed.balls)

    def choose(self, choice: Ball | Pocket | Declaration | None) -> None:
        """Call something. None, or the same thing again, leaves the call to the aim."""
        self._declaration = choice if isinstance(choice, Declaration) else None
        if isinstance(choice, Ball):
            self.ball = None if choice is self.ball else choice
        elif isinstance(choice, Pocket):
            self.pocket = None if choice is self.pocket else choice
        else:
            self.ball = self.pocket = None

    def call_out(self, thing: Ball | Pocket, hand: Hand) -> None:
        """Call a ball or a pocket that a hand has pressed on, and tell the player."""
        if isinstance(thing, Ball) and self.allowed.nominations:
            hand.pulse = Pulse.GRAB
            self.nominate(thing)
            return
        if isinstance(thing, Ball) and thing not in self.allowed.balls:
            self._tell(Called(thing, is_allowed=False))
            return
        self.choose(thing)
        hand.pulse, is_called = Pulse.GRAB, thing in (self.ball, self.pocket)
        self._tell(Called(thing) if is_called else Remark.CALL_FOLLOWS_THE_AIM)

    def nominate(self, ball: Ball) -> None:
        """Nominate a ball, and tell the player. The same one again leaves it to the aim."""
        if ball not in self.allowed.nominations:
            self._tell(Nominated(ball, is_allowed=False))
            return
        self.choose(ball)
        self._tell(Nominated(ball) if self.ball else Remark.NOMINATION_FOLLOWS_THE_AIM)

    def adopt(self, strike: StrikeMove, position: StillTable) -> None:
        """Make a stroke's call. If its aim says as much, the call goes on following the aim."""
        self.choose(strike.call if isinstance(strike.call, Declaration) else None)
        if isinstance(named := strike.call, Nomination) and named.ball in self.allowed.nominations:
            aimed_at = self._nomination(strike.aim, position)
            self.ball = None if aimed_at and aimed_at.ball is named.ball else named.ball
        pot = strike.call if self.wants_pots else None
        if isinstance(pot, Pot) and self.call(strike.aim, position) != replace(
            pot, is_inferred=True
        ):
            self.ball, self.pocket = pot.ball, pot.pocket

    def call(self, aim: float | None, position: StillTable) -> Call | None:
        """The call for a stroke with this `aim`, which is None while none is lined up."""
        allowed, table, balls = self.allowed, position.table, position.balls
        if self._declaration and self._declaration is allowed.declaration:
            return self._declaration
        if not allowed.balls:
            return self._nomination(aim, position) if allowed.nominations else None
        chosen = [self.ball] if self.ball and self.ball in balls else []
        chain, pocket, kind = self._intention(aim, position)
        meant = [ball for ball in chain if ball in (chosen or allowed.balls)]
        if called := self.pocket:
            if meant:
                return Pot(meant[-1] if pocket is called else meant[0], called)
            hole, targets = table.holes[called], chosen or position.targets
            ball = min(targets, key=lambda ball: math.dist(balls[ball], hole), default=None)
            return Pot(ball, called) if ball else None
        is_obvious = meant and kind is ShotKind.POT
        return Pot(meant[0], pocket, is_inferred=True) if is_obvious and pocket else None

    def offer(self, aim: float, position: StillTable) -> Offer | None:
        """What the aim may mean, if that is not obvious, and nothing else has been called."""
        if self.pocket or self._declaration or not (allowed := self.allowed.balls):
            return None
        chain, pocket, kind = self._intention(aim, position)
        if not pocket or kind is ShotKind.POT or chain[0] not in position.targets:
            return None
        is_callable = chain[-1] in allowed and self.ball in (None, chain[-1])
        return Offer(Pot(chain[-1], pocket), kind) if is_callable else None

    def accept(self, offer: Offer) -> None:
        self.ball, self.pocket = offer.pot.ball, offer.pot.pocket

    def _nomination(self, aim: float | None, position: StillTable) -> Nomination | None:
        allowed = self.allowed.nominations
        if self.ball and self.ball in allowed:
            return Nomination(self.ball)
        chain = self._intention(aim, position).chain
        return Nomination(chain[0], is_inferred=True) if chain and chain[0] in allowed else None

    def _intention(self, aim: float | None, position: StillTable) -> lines.Intention:
        if aim is None:
            return lines.Intention((), None, ShotKind.POT)
        if not self._cached or self._cached[0] != aim or self._cached[1] is not position:
            found = lines.intention(
                position.table, position.cue_ball, math.radians(aim), position.balls
            )
            self._cached = aim, position, found
        return self._cached[2]

    def pointed_at(self, line: Pose) -> Ball | Pocket | None:
        """The pocket, or the object ball, that a line passes nearest."""
        if not (self.wants_pots or self.allowed.nominations):
            return None
        match, forward = self._link.state.match, line.forward
        table = match.table

        def miss(thing: Ball | Pocket) -> float:
            if isinstance(thing, Ball):
                place, radius = match.places[thing], table.balls[thing].radius
            else:
                place, radius = table.holes[thing], table.hole_radius
            offset = Vec3(*place, table.balls.radius) - line.position
            return offset.cross(forward).length - radius if offset.dot(forward) > 0 else math.inf

        things: list[Ball | Pocket] = [
            *(table.holes if self.wants_pots else ()),
            *(b for b in match.places if b in match.in_play),
        ]
        nearest = min(things, key=miss)
        return nearest if miss(nearest) < _POINTING_SLACK else None
