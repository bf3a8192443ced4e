"""The computer, or someone's bot, as a guest in a room."""

import time
import zlib
from collections.abc import Generator
from contextlib import closing

from billiards_vr.api.bots import BotError
from billiards_vr.api.self_play import PlayedRack, PlayedShot
from billiards_vr.bar.figure.actor import Actor
from billiards_vr.bar.requests import NewGame, SeatCommand, TakeSeat
from billiards_vr.garbage import give_back_large_blocks
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.layout import Layout
from billiards_vr.model.moves import PlaceMove
from billiards_vr.model.players import Computer
from billiards_vr.model.presence import Presence
from billiards_vr.model.space import ZERO, Pose
from billiards_vr.net.guest.options import JoinOptions, new_hello
from billiards_vr.net.guest.remote_bar import RemoteBar
from billiards_vr.net.guest.visit import Visit
from billiards_vr.net.invitation import Invitation
from billiards_vr.net.messages import RackReport
from billiards_vr.opponent.planner import Planner
from billiards_vr.opponent.plans import MOST_PLACINGS, Attempt, never_shoots
from billiards_vr.rules.games import GAMES, usual_game
from billiards_vr.storage.scenes.scene import Bot, Scene

_FRAME = 0.04  # seconds
_BEFORE_ASKING_AGAIN = 1.0


def racks_in_a_room(
    player: Computer | Bot, name: str, invitation: Invitation
) -> Generator[PlayedRack, None, None]:
    """Join a room, and yield each rack played. Raises UserError if the room refuses, or ends."""
    give_back_large_blocks()
    look = list(FigureLook)[zlib.crc32(name.encode()) % len(FigureLook)]
    options = JoinOptions(invitation.address, invitation.secret, new_hello(name, look), None, False)
    with closing(Visit(options, None)) as visit, closing(BotGuest(player)) as guest:
        actor, layout, before = None, None, time.perf_counter()
        while True:
            time.sleep(_FRAME)
            visit.poll()
            now = time.perf_counter()
            seconds, before = now - before, now
            if not (bar := visit.bar):
                continue
            bar.advance(seconds)
            state = bar.state
            if not actor or layout is not state.layout:
                layout, order = state.layout, state.seating.people.index(bar.member)
                actor = _standing_by(look, layout, order)
            cue_ball = state.balls.get(state.match.cue_ball)
            actor.advance(seconds, cue_ball.position if cue_ball else ZERO, False)
            visit.show(Presence(actor.figure), Pose())
            if rack := guest.play(bar, seconds):
                yield rack


class BotGuest:
    """Takes a free seat or joins the waiting list, and plays once every side is taken."""

    def __init__(self, player: Computer | Bot) -> None:
        self._player, self._planner = player, Planner()
        self._counted: str | None = None  # a rack's id
        self._placings, self._until_asking = 0, 0.0
        self._first_game: int | None = None

    def close(self) -> None:
        self._planner.close()

    def play(self, bar: RemoteBar, seconds: float) -> PlayedRack | None:
        """Call this after each frame. Returns a rack that the bot played in, as it ends."""
        bar.take_messages()
        self._until_asking -= seconds
        if (rack := bar.rack) and rack.id != self._counted:
            self._counted = rack.id
            if bar.member in rack.players:
                return _as_played(rack)
        if bar.is_up_to_date:
            state = bar.state
            if not state.seating.side_of(bar.member):
                self._find_a_seat(bar)
            elif all(state.seating.sides) and state.match.is_still:
                self._take_a_turn(bar)
        return None

    def _find_a_seat(self, bar: RemoteBar) -> None:
        """If someone else is in the room and the table is unused, start its usual game instead."""
        if self._until_asking > 0:
            return
        self._until_asking, state = _BEFORE_ASKING_AGAIN, bar.state
        if self._first_game is None:
            self._first_game = state.games_started
        seating = state.seating
        is_touched = state.can_undo or state.games_started != self._first_game
        if None in seating.sides:
            bar.submit(TakeSeat(seating.sides.index(None) + 1))
        elif not (seating.sides or is_touched or state.drill) and len(seating.people) > 1:
            bar.submit(NewGame(usual_game(state.match.table).name, state.match.table.name))
        elif bar.member not in seating.waiting:
            bar.submit(SeatCommand.JOIN_THE_LIST)

    def _take_a_turn(self, bar: RemoteBar) -> None:
        if bar.is_waiting or bar.state.match.turn.is_won:
            return
        decision = self._planner.decide(bar.table.match.snapshot(), self._player)
        self._placings = self._placings + 1 if isinstance(decision, PlaceMove) else 0
        if self._placings >= MOST_PLACINGS:
            raise BotError(never_shoots(self._player))
        if isinstance(decision, Attempt) and decision.plan.place:
            bar.submit(PlaceMove(decision.plan.place))
        bar.submit(decision.strike if isinstance(decision, Attempt) else decision)


def _standing_by(look: FigureLook, layout: Layout, order: int) -> Actor:
    """The bot's figure, standing clear of the entrance and of the bots that came before it."""
    taken = [layout.spawn.at]
    for _ in range(order):
        taken.append(Actor(look, layout, taken).place)
    return Actor(look, layout, taken)


def _as_played(rack: RackReport) -> PlayedRack:
    shots = tuple(PlayedShot(side, None, (), foul, is_a_pot) for side, foul, is_a_pot in rack.shots)
    rules = GAMES[rack.rules]
    scene = Scene(rules=rules, table=rules.table, players=rack.names, seed=rack.seed)
    return PlayedRack(scene, rack.reason, shots, rack.end)
