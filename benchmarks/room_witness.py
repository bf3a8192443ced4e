"""A room and a guest that print every still table that they have, as lines of JSON.

    python -m benchmarks.room_witness room SERVE-OPTIONS...
    python -m benchmarks.room_witness guest INVITATION NAME LEVEL [restless] [senses]

A table that a guest prints and the room does not is a divergence. A guest leaves at the end of its
standard input. One that is restless also starts games, takes partners and throws balls about.
"""

import hashlib
import json
import random
import sys
import threading
import time
from contextlib import closing

from billiards_vr import cli
from billiards_vr.api.room_bot import BotGuest
from billiards_vr.bar.figure.actor import Actor
from billiards_vr.bar.requests import NewGame, Say, SeatCommand, TakeSeat
from billiards_vr.garbage import give_back_large_blocks
from billiards_vr.match.state import MatchState
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.moves import DropMove, PickMove
from billiards_vr.model.online import Phrase
from billiards_vr.model.options import Options
from billiards_vr.model.players import COMPUTERS
from billiards_vr.model.presence import Presence
from billiards_vr.model.space import ZERO, Pose, Vec3
from billiards_vr.net.guest.options import JoinOptions, new_hello
from billiards_vr.net.guest.remote_bar import RemoteBar
from billiards_vr.net.guest.visit import Visit
from billiards_vr.net.invitation import Invitation
from billiards_vr.net.room.room import OnlineRoom
from billiards_vr.rules.games import GAMES

_FRAME = 0.04
_SURELY_STILL = 2.5  # seconds
_BORED_AFTER = 40.0
_SHORT_GAME = 5  # points


def digest(match: MatchState) -> str:
    """Of every ball's place to the last bit, and of the whole ruling."""
    whole = (sorted(match.places.items()), match.ruling, vars(match.turn), match.ruling_number)
    return hashlib.sha256(repr(whole).encode()).hexdigest()[:16]


def _print(**keys: object) -> None:
    print(json.dumps(keys), flush=True)


def witness_a_room(arguments: list[str]) -> int:
    tick, last = OnlineRoom.tick, None

    def watched(room: OnlineRoom, now: float) -> None:
        nonlocal last
        rack = room.shared_feed.rack
        tick(room, now)
        if (won := room.shared_feed.rack) and won is not rack:
            _print(won=won.end.player)
        if (match := room.bar.state.match).is_still and (table := digest(match)) != last:
            _print(table=(last := table))

    setattr(OnlineRoom, "tick", watched)  # noqa: B010, since mypy allows no assignment to a method
    return cli.main(["serve", "--json", *arguments])


class _StillTables:
    """With no referee a guest's balls may rest before the room's, or while their line is down.
    So such a table counts once it has lain still a while, and the room has then answered.
    """

    def __init__(self) -> None:
        self._seen = self._asked_about = self._counted = ""
        self._since = 0.0

    def settled(self, bar: RemoteBar, now: float) -> str | None:
        """Each once."""
        match = bar.state.match
        if (table := digest(match) if match.is_still else "") != self._seen:
            self._seen, self._since, self._asked_about = table, now, ""
        if table in ("", self._counted) or not bar.is_up_to_date:
            return None
        if match.rules.has_referee or table == self._asked_about:
            self._counted = table
            return table
        if now - self._since > _SURELY_STILL and not bar.submit(SeatCommand.LEAVE_THE_SEAT):
            self._asked_about = table  # such a game has no seats, so that changes nothing
        return None


def witness_a_guest(invitation: str, name: str, level: str, *habits: str) -> int:
    give_back_large_blocks()  # as the game and `bot` do
    found, rng = Invitation.read(invitation), random.Random(name)
    hello = new_hello(name, look := rng.choice(list(FigureLook)))
    orders = JoinOptions(found.address, found.secret, hello, sees_and_hears="senses" in habits)
    reader = threading.Thread(target=sys.stdin.read, daemon=True)
    reader.start()
    with closing(Visit(orders, None)) as visit, closing(BotGuest(COMPUTERS[level])) as bot:
        tables, stage, actor, game = _StillTables(), None, None, None
        before = began = time.perf_counter()
        while reader.is_alive():
            time.sleep(_FRAME)
            visit.poll()
            seconds, before = time.perf_counter() - before, time.perf_counter()
            if visit.stage is not stage:
                _print(stage=(stage := visit.stage).name)
            if not (bar := visit.bar):
                continue
            bar.advance(seconds)
            actor = actor or Actor(look, bar.state.layout, ())
            actor.advance(seconds, ZERO, False)
            visit.show(Presence(actor.figure), Pose())
            match = bar.state.match
            if table := tables.settled(bar, before):
                _print(table=table, rules=match.rules.name)
            if bar.state.games_started != game:
                game, began = bar.state.games_started, before
            if "restless" in habits and bar.is_up_to_date:
                _fidget(bar, rng, before - began > _BORED_AFTER)
            if rack := bot.play(bar, seconds):
                _print(rack=rack.scene.players[rack.winner - 1], shots=len(rack.shots))
    return 0


def _fidget(bar: RemoteBar, rng: random.Random, is_bored: bool) -> None:
    state = bar.state
    match, chance = state.match, rng.random()
    own = [ball for ball, holder in state.holders.items() if holder == bar.member]
    if own and chance < 0.1:
        over = Vec3(rng.uniform(-0.9, 0.9), rng.uniform(-0.4, 0.4), 0.1)
        bar.submit(DropMove(own[0], over, Vec3(rng.uniform(-2, 2), rng.uniform(-2, 2))))
    elif chance < 0.003 and not match.rules.has_referee and not own:
        bar.submit(PickMove(rng.choice(sorted(match.loose))))
    elif chance > 0.998 and (match.is_over or (is_bored and not match.rules.has_referee)):
        rules = rng.choice(list(GAMES.values()))
        table = rng.choice([name for name, table in TABLES.items() if rules.suits(table)])
        bar.submit(NewGame(rules.name, table, options=Options(play_to=_SHORT_GAME)))
    elif 0.5 < chance < 0.5003:
        bar.submit(TakeSeat(rng.choice((1, 2, 3))))
        bar.submit(Say(rng.choice(list(Phrase))))


if __name__ == "__main__":
    role, *rest = sys.argv[1:]
    sys.exit(witness_a_room(rest) if role == "room" else witness_a_guest(*rest))
