"""The first minute in a headset: going to the table, sinking a ball by hand, and one stroke."""

import math
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from billiards_vr.model import polygons
from billiards_vr.model.balls import Ball
from billiards_vr.model.events import EventKind
from billiards_vr.model.frames import Control
from billiards_vr.model.space import Point
from billiards_vr.player.player import Player
from billiards_vr.storage.settings.values import Skill
from billiards_vr.ui.controller_hints import Caption, Hint, captions, controller_hints

_FIRST_LOOK, _FAREWELL = 2.0, 7.0  # seconds
_AT_THE_TABLE, _A_REAL_MOVE = 0.9, 0.5  # m
_AT_THE_CUE_BALL = 1.3  # m from the head, in plan
_BY_THE_MENU = "{}: open the menu, and choose "


class Step(Enum):
    MOVE = "Go up to the table"
    SINK = "Sink a ball by hand"
    STROKE = "Play a stroke"


_HEADINGS = {step: f"{n} of {len(Step)}: {step.value}" for n, step in enumerate(Step, 1)}
_NO_CAPTION = Caption("", 1, None)


class Instruction(NamedTuple):
    """The one thing to do next."""

    heading: str
    caption: Caption
    may_be_skipped: bool = True


class GuidedMinute:
    def __init__(self, player: Player) -> None:
        self.instruction: Instruction | None = None
        self.is_running = False
        """Whether it has the player's attention, which other hints would divide."""
        self._player = player
        self._left: list[Step] | None = None  # until it begins
        self._learned = player.settings.learned
        self._began_at: Point = (0.0, 0.0)
        self._handled: set[Ball] = set()  # since the table was last still
        self._waited = self._farewell_left = 0.0
        self._worded: tuple[object, list[Caption]] = None, []  # the last hint, and its caption

    def skip(self) -> None:
        self._player.learn({Skill.GUIDED_MINUTE})

    def update(self, seconds: float) -> None:
        player = self._player
        if (
            self._left == []
            and self._farewell_left <= 0
            and player.settings.learned is self._learned
        ):
            return  # it is over
        if len(player.settings.learned) < len(self._learned):  # the hints are wanted again
            self._left, self._farewell_left = None, 0.0
        self._learned, self.instruction, self.is_running = player.settings.learned, None, False
        if Skill.GUIDED_MINUTE in self._learned:
            self._left = []
        elif self._left is None and self._can_be_done():
            self._left, self._began_at = self._unknown_steps(), player.head.position.plan
        if self._left and player.in_headset:
            self._note_progress(self._left)
        if self._farewell_left > 0:
            self._farewell_left -= seconds
        self.is_running = bool(self._left or self._farewell_left > 0) and self._can_be_done()
        self._waited += seconds * self.is_running
        if self.is_running and self._waited >= _FIRST_LOOK:
            self.instruction = self._instruction()

    def _note_progress(self, left: list[Step]) -> None:
        player = self._player
        state = player.link.state
        if self._handled and state.match.is_still and not state.events:
            self._handled.clear()
        for hand in player.hands:
            if hand.carry:
                self._handled.add(hand.carry.ball)
        if self._handled or Skill.STROKE in self._learned or left[0] is Step.MOVE:
            self._left = [step for step in left if not self._is_done(step, left)]
        if not self._left:
            self._farewell_left = _FAREWELL
            player.learn({Skill.GUIDED_MINUTE})

    def _instruction(self) -> Instruction:
        """With the first way to do it that the player's controllers allow."""
        if not self._left:
            ways = self._caption(Control.MENU, "{}: the menu, for matches, drills and help")
            return Instruction("Well played. The table is yours", next(ways), may_be_skipped=False)
        step = self._left[0]
        if step is Step.MOVE:
            ways = self._to_move()
        else:
            ways = self._to_sink() if step is Step.SINK else self._to_stroke()
        return Instruction(_HEADINGS[step], next(ways, _NO_CAPTION))

    def _can_be_done(self) -> bool:
        """At a table where any ball may be moved, and nothing else is going on."""
        player = self._player
        if not (player.in_headset and (player.hands[0].buttons or player.hands[1].buttons)):
            return False
        state = player.link.state
        match = state.match
        is_taken = match.rules.has_referee or match.scene.moves or state.drill or match.turn.is_won
        is_elsewhere = player.screens.attended_in(state) or player.replay
        return not (is_taken or is_elsewhere) and bool(match.table.holes)

    def _unknown_steps(self) -> list[Step]:
        learned = set(self._learned)
        if learned >= {Skill.GRAB, Skill.STROKE}:  # so they got to the table somehow
            return []
        moves = {Skill.TELEPORT, Skill.WALK, Skill.GO_TO_CUE_BALL}
        skills = {Step.MOVE: moves, Step.SINK: {Skill.GRAB}, Step.STROKE: {Skill.STROKE}}
        return [step for step in Step if not learned & skills[step]]

    def _is_done(self, step: Step, left: list[Step]) -> bool:
        """Steps count in any order."""
        player = self._player
        if step is Step.STROKE:
            return Skill.STROKE in self._learned
        if step is Step.SINK:
            if not self._handled:
                return False
            events = player.link.state.events
            return any(e.kind is EventKind.POCKET and e.ball in self._handled for e in events)
        place, table = player.head.position.plan, player.walker.layout.table
        return left == [Step.MOVE] or (
            math.dist(place, self._began_at) > _A_REAL_MOVE
            and polygons.distance(table.footprint, place) < _AT_THE_TABLE
        )

    @property
    def _sides(self) -> list[int]:
        """The controllers that are on, the leading hand's first."""
        player = self._player
        sides = (0, 1) if player.settings.left_handed else (1, 0)
        return [side for side in sides if player.hands[side].buttons]

    def _caption(self, control: Control, words: str, side: int | None = None) -> Iterator[Caption]:
        side = self._sides[0] if side is None else side
        if hand := self._player.hands[side].buttons:
            if (hint := (control, words, side, hand.names)) != self._worded[0]:
                self._worded = hint, [*captions([Hint(None, control, words)], side, hand.names)]
            yield from self._worded[1]

    def _to_move(self) -> Iterator[Caption]:
        player = self._player
        if player.travel.awaits_trigger:
            yield from self._caption(
                Control.TRIGGER, "Point at the floor by the table. {}: go there"
            )
        if arc := player.travel.arc:
            words = "Let go, to land on the ring" if arc.landing else "Point at clear floor"
            yield from self._caption(Control.STICK, words)
        if player.settings.smooth_movement:
            yield from self._caption(Control.STICK, "{}: walk", int(player.settings.left_handed))
        push = "Press the top of the {}" if player.controller.stick == "Pad" else "{} forward"
        yield from self._caption(Control.STICK, push + ", and point at the floor by the table")
        yield from self._caption(Control.MENU, _BY_THE_MENU + "Move, then Teleport")

    def _to_sink(self) -> Iterator[Caption]:
        player = self._player
        for side, hand in enumerate(player.hands):
            if hand.carry:
                words = "Carry it over a pocket, and let go of the {}"
                yield from self._caption(Control.TRIGGER, words, side)
        if player.cue.is_up:
            yield from self._caption(Control.GRIP, "{}: put the cue down", player.cue.back_hand)
            yield from self._caption(Control.MENU, _BY_THE_MENU + "Put the cue down")
        yield from self._caption(Control.TRIGGER, "Point at a ball until it glows, and hold the {}")

    def _to_stroke(self) -> Iterator[Caption]:
        player, cue = self._player, self._player.cue
        if not cue.is_up:
            yield from self._caption(Control.GRIP, "Squeeze the {} to take the cue")
            yield from self._caption(Control.MENU, _BY_THE_MENU + "Take up the cue")
        match = player.link.state.match
        place = match.places.get(match.cue_ball)
        is_far = place and math.dist(place, player.head.position.plan) > _AT_THE_CUE_BALL
        if not cue.address and (is_far or Skill.GO_TO_CUE_BALL not in self._learned):
            yield from self._caption(Control.PRIMARY, "{}: go to the cue ball")
        if not cue.address and is_far:
            yield from self._caption(Control.MENU, _BY_THE_MENU + "Move, then Go to the cue ball")
        for side in self._sides:
            if hand := player.hands[side].buttons:
                yield from controller_hints(side, hand.names, player.settings, cue)
