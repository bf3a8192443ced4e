"""The computer at the table: it asks the planner for a move, and makes it as a person would."""

import math
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import Future
from itertools import count

from billiards_vr.bar.computer_cue import (
    LINING_UP,
    ONE_FEATHER,
    TO_STANDING_UP,
    TO_THE_STROKE,
    cue_at,
)
from billiards_vr.bar.figure.actor import BENDING, Actor
from billiards_vr.bar.figure.reactions import reaction_to
from billiards_vr.bar.figure.stances import Address, address_for, lean_to_reach
from billiards_vr.bar.last_resort import last_resort
from billiards_vr.bar.members import COMPUTER, Member, Seating
from billiards_vr.bar.messages import ComputerDecided, PlanningFailed, Post
from billiards_vr.bar.state import ComputerState
from billiards_vr.match.match import IllegalMoveError, Match
from billiards_vr.match.script import TryMove
from billiards_vr.match.state import MatchState
from billiards_vr.model.balls import Ball
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.frames import EYE_HEIGHT
from billiards_vr.model.moves import Call, ChooseMove, Move, PlaceMove, StrikeMove
from billiards_vr.model.players import Computer, Level, Regular
from billiards_vr.model.space import ZERO, Point, Pose, Vec3
from billiards_vr.opponent.planner_process import PlannerProcess, PlanningError
from billiards_vr.opponent.plans import MOST_PLACINGS, Attempt, Decision, never_shoots
from billiards_vr.storage.scenes.scene import Scene

# Seconds, for people to read what the referee has said, and what the computer has.
_TO_READ, _TO_READ_OF_A_FOUL, _TO_READ_A_CHOICE = 1.0, 2.5, 2.5
_BEFORE_RETRYING, _MOST_TRIES = 7.0, 3
_ABSENT = ComputerState()
_PINCHING, _LIFTING = 0.12, 0.25  # seconds, for the fingers to close or open, and the hand to rise
_TALKING_DISTANCE = 1.8
_LOOKS: dict[Computer, FigureLook] = {
    Level.BEGINNER: FigureLook.STUDENT,
    Level.CASUAL: FigureLook.FARMER,
    Level.STRONG: FigureLook.RACER,
    Level.EXPERT: FigureLook.CHAMPION,
    Regular.FRESHER: FigureLook.STUDENT,
    Regular.DABS: FigureLook.PAINTER,
    Regular.TRACTOR: FigureLook.FARMER,
    Regular.DUCHESS: FigureLook.LANDLADY,
    Regular.SKIPPER: FigureLook.SKIPPER,
    Regular.ROCKET: FigureLook.RACER,
    Regular.PROF: FigureLook.PROFESSOR,
    Regular.ACE: FigureLook.CHAMPION,
}
_BOTS_LOOK = FigureLook.PROFESSOR


class ComputerPlayer:
    """Plays the computer's turns. Each is a generator, which takes one step in each frame."""

    def __init__(self, match: Match, planner: PlannerProcess, play: TryMove, post: Post) -> None:
        self.carried: Vec3 | None = None
        """Where the cue ball is, on its way to being placed."""
        self._match, self._planner, self._try_move, self._post = match, planner, play, post
        self._search: Future[Decision] | None = None
        self._steps: Iterator[None] = iter(())
        self._answering: int | None = None  # the number of the ruling that it is playing to
        self._time = 0.0
        self._actor: Actor | None = None
        self._people: dict[Member, Point] = {}
        self._shooter: int | None = None  # the side whose shot is under way
        self._call: Call | None = None
        self._is_stroking = self._holds_the_ball = self._tries_to_score = False

    @property
    def state(self) -> ComputerState:
        if not self._actor:
            return _ABSENT
        figure = self._actor.figure
        cue = figure.cue if self._is_stroking else None
        return ComputerState(self._search is not None, cue, self._call, figure)

    def note_place(self, member: Member, place: Point | None) -> None:
        """Take note of where someone stands, or that they have left."""
        if place:
            self._people[member] = place
        else:
            self._people.pop(member, None)
        if self._actor:
            self._actor.keep_clear_of(self._people.values())

    def update(self, seconds: float, seating: Seating, balls: Mapping[Ball, Pose]) -> None:
        """Call it in each frame, unless the table is paused or a scene has moves to come."""
        match, self._time = self._match.state, self._time + seconds
        if not (opponent := match.scene.opponent):
            return
        if not self._actor:
            look = _LOOKS[opponent] if isinstance(opponent, Computer) else _BOTS_LOOK
            self._actor = Actor(look, match.layout, self._people.values())
        actor, turn = self._actor, match.turn
        if self._shooter and not match.is_judging:
            own = [side for side, player in enumerate(seating.sides, 1) if player == COMPUTER]
            actor.react(reaction_to(match.ruling, own, self._shooter, self._tries_to_score))
        self._shooter = turn.player if match.is_judging else None
        is_its_turn = not turn.is_won and seating.may_play(COMPUTER, turn.player)
        if match.ruling_number != self._answering or not is_its_turn:  # someone may take its side
            if self._answering is not None:
                self.cancel()
            if not is_its_turn:
                actor.stand_clear()
            elif match.is_at_rest:
                self._answering, self._steps = match.ruling_number, self._take_a_turn(match, actor)
        next(self._steps, None)
        actor.advance(seconds, self._focus(match, balls, actor.place), self._holds_the_ball)
        self.carried = actor.pinched if self._holds_the_ball else None

    def cancel(self) -> None:
        """Drop whatever it was doing, since the game has changed."""
        if self._search:
            self._search.cancel()
        if self._actor:
            self._actor.stand_up()
        self._steps, self._is_stroking, self._holds_the_ball = iter(()), False, False
        self.carried = self._search = self._answering = self._call = None

    def leave(self) -> None:
        """Remove its figure, for a new game. `update` brings it back if it has a side."""
        self.cancel()
        self._actor = self._shooter = None

    def _focus(self, match: MatchState, balls: Mapping[Ball, Pose], place: Point) -> Vec3:
        """Where it looks: at the cue ball, or while it waits, at whoever comes up to it."""
        if self._people and self._answering is None and match.is_at_rest:
            nearest = min(self._people.values(), key=lambda person: math.dist(person, place))
            if match.turn.is_won or math.dist(nearest, place) < _TALKING_DISTANCE:
                return Vec3(*nearest, match.table.floor + EYE_HEIGHT)
        return balls[match.cue_ball].position if match.cue_ball in balls else ZERO

    def _take_a_turn(self, match: MatchState, actor: Actor) -> Iterator[None]:
        name = match.scene.names[match.turn.player - 1]
        ready = self._time + (_TO_READ_OF_A_FOUL if match.ruling.foul else _TO_READ)
        cue_ball = match.places.get(match.cue_ball, match.cue_spawn)
        if match.turn.ball_in_hand and not match.turn.choices:
            actor.go_to(lean_to_reach(match.table, cue_ball, self._people.values(), actor.place))
        else:
            actor.come_to_the_table(cue_ball)
        for placings in count(1):  # a bot is asked again once it has put the ball down
            scene = self._match.snapshot()
            decision = yield from self._think(scene, name)
            yield from self._carry_out(decision, scene, name, actor, ready)
            if not isinstance(decision, PlaceMove):
                return
            if placings % MOST_PLACINGS == 0:
                self._post(PlanningFailed(name, never_shoots(scene.opponent)))
                yield from self._wait(_BEFORE_RETRYING)

    def _carry_out(
        self, decision: Decision, scene: Scene, name: str, actor: Actor, ready: float
    ) -> Iterator[None]:
        """Act out a decision. It walks at once, but speaks and plays only from time `ready`."""
        if isinstance(decision, ChooseMove):
            yield from self._wait(ready - self._time)
            self._post(ComputerDecided(name, decision.choice))
            yield from self._wait(_TO_READ_A_CHOICE)
            self._play(decision)
            return
        assert scene.balls is not None
        match = self._match.state
        plan, move = (
            (decision.plan, decision.strike) if isinstance(decision, Attempt) else (None, decision)
        )
        place = move.at if isinstance(move, PlaceMove) else plan.place if plan else None
        start = scene.balls[match.cue_ball]
        centre = match.table.resting(match.cue_ball, place or start)
        self._tries_to_score, address = bool(plan and (plan.pot or not match.table.holes)), None
        if isinstance(move, StrikeMove):
            balls = [*(at for b, at in scene.balls.items() if b != match.cue_ball), centre.plan]
            address = address_for(
                match.table, move, centre, balls, self._people.values(), actor.place
            )
        if place or match.held:  # a scene may have left it in the air
            yield from self._carry(actor, Vec3(*start, centre.z), centre, address)
        if address:
            actor.go_to(address.lean, address.holder)
        yield from self._wait(ready - self._time)
        if plan:
            self._post(ComputerDecided(name, plan))
        if isinstance(move, StrikeMove) and address:
            yield from self._shoot(actor, move, centre, address)
        elif not isinstance(move, PlaceMove):
            self._play(move)

    def _think(self, scene: Scene, name: str) -> Generator[None, None, Decision]:
        """Wait for the planner's decision, and try again if it fails.

        A bot is tried for ever, since its owner may be mending it. After a few failures, the
        computer plays `last_resort`.
        """
        assert scene.opponent is not None
        for _ in range(_MOST_TRIES) if isinstance(scene.opponent, Computer) else count():
            self._search = search = self._planner.decide(scene, scene.opponent)
            while not search.done():
                yield
            self._search = None
            try:
                return search.result()
            except PlanningError as error:
                self._post(PlanningFailed(name, str(error)))
                yield from self._wait(_BEFORE_RETRYING)
        return last_resort(self._match.state)

    def _carry(
        self, actor: Actor, start: Vec3, end: Vec3, address: Address | None
    ) -> Iterator[None]:
        """It fetches the cue ball, and puts it down from as near as it can to its stance."""
        table, people = self._match.state.table, self._people.values()
        for ball in (start, end) if start != end else ():
            toward = address.lean.place if address and self._holds_the_ball else actor.place
            lean = lean_to_reach(table, ball.plan, people, toward)
            actor.go_to(lean)
            while not actor.has_arrived:
                yield
            actor.reach_for(lean, ball, self._holds_the_ball)
            yield from self._wait(BENDING)
            yield  # the hand is now there
            if self._holds_the_ball:
                self._play(PlaceMove(end.plan))
            self._holds_the_ball = not self._holds_the_ball
            actor.reach_for(lean, ball, self._holds_the_ball)
            yield from self._wait(_PINCHING)
            actor.stand_up()
            yield from self._wait(_LIFTING)
        if start == end:
            self._play(PlaceMove(end.plan))

    def _shoot(
        self, actor: Actor, strike: StrikeMove, centre: Vec3, address: Address
    ) -> Iterator[None]:
        """Get down and strike. After a long walk it feathers once less, to make up time."""
        self._call, start = strike.call, self._time
        while not actor.has_arrived:
            yield
        saved = ONE_FEATHER if self._time - start > ONE_FEATHER else 0.0
        self._is_stroking = True
        for time in self._seconds_up_to(TO_THE_STROKE - saved):
            actor.get_down(address, cue_at(max(time, LINING_UP) + saved, strike, centre), LINING_UP)
            yield
        self._play(strike)
        for time in self._seconds_up_to(TO_STANDING_UP - TO_THE_STROKE):
            actor.get_down(address, cue_at(TO_THE_STROKE + time, strike, centre), LINING_UP)
            yield
        self._is_stroking = False
        actor.stand_up()

    def _play(self, move: Move) -> None:
        if refusal := self._try_move(move):  # it would otherwise stand there for ever
            raise IllegalMoveError(refusal)

    def _wait(self, seconds: float) -> Iterator[None]:
        return (None for _ in self._seconds_up_to(seconds))

    def _seconds_up_to(self, last: float) -> Iterator[float]:
        """In each frame, the seconds since the first, until they reach `last`."""
        start = self._time
        while self._time - start < last:
            yield self._time - start
