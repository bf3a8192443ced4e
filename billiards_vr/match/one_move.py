"""One move on a still table, played to rest: exactly, or by prediction."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from billiards_vr.match.match import Match
from billiards_vr.match.setting_out import after_a_ruling, next_rack, place_for
from billiards_vr.match.state import COUNTDOWN_SECONDS, MatchState
from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import LaunchMove, Move, StrikeMove
from billiards_vr.model.rulings import Ruling
from billiards_vr.model.space import Point, Vec3
from billiards_vr.physics.prediction import Predictor
from billiards_vr.physics.world import Watcher
from billiards_vr.rules.shot import Shot
from billiards_vr.storage.scenes.scene import Scene

_EventRow = tuple[float, EventKind, Ball, str | None, float, float, float, float]


class PlayedMove(NamedTuple):
    """A move's result, in plain values, since other processes send thousands a second."""

    seconds: float
    event_rows: Sequence[_EventRow]
    balls: Mapping[Ball, Point]
    seed: int
    ruling: Ruling | None
    """None if the game stands as it did."""
    countdown: float | None

    @property
    def events(self) -> Iterator[Event]:
        for time, kind, ball, other, x, y, z, speed in self.event_rows:
            yield Event(time, kind, ball, other, Vec3(x, y, z), speed)

    def after(self, before: Scene) -> Scene:
        """The snapshot after the move, given the one before."""
        turn = self.ruling.turn if self.ruling else before.turn
        return replace(before, balls=self.balls, turn=turn, seed=self.seed)


def _rows(events: Sequence[Event]) -> list[_EventRow]:
    return [(e.time, e.kind, e.ball, e.other, *e.at, e.speed) for e in events]


def play_exactly(match: Match, move: Move, watcher: Watcher | None = None) -> PlayedMove:
    """Play it as live play would. The match must be newly restarted, and allow the move."""
    world, number = match.world, match.state.ruling_number
    world.watcher = watcher
    match.play(move)
    while not world.at_rest:
        match.step(idle_until=world.ticks)
    state = match.state
    ruling = None if state.ruling_number == number else state.ruling
    events, seed = _rows(match.take_events()), match.snapshot().seed
    return PlayedMove(world.time, events, world.places(), seed, ruling, state.countdown)


def play_by_prediction(
    predictor: Predictor,
    start: MatchState,
    stroke: StrikeMove | LaunchMove,
    watcher: Watcher | None = None,
) -> PlayedMove:
    """Play it faster, by prediction. `start` must allow it, and have no choice pending."""
    scene, rules, before = start.scene, start.rules, start.position
    predictor.parameters = scene.parameters
    prediction = predictor.begin(before.balls, before.cue_ball, stroke, watcher=watcher)
    prediction.finish()
    events, balls, seed = prediction.events, dict(prediction.places), scene.seed
    shot = Shot(scene.table, before.cue_ball, before.balls, balls, events, stroke.call)
    ruling, won_at = rules.judge_shot(start.turn, shot), prediction.time
    returning = list(scene.table.balls.cue_balls)
    if ruling is None:
        ruling, won_at = _judge_the_pots(start, events)
        returning = [*shot.off_the_table, *returning]
    elif ruling.is_rerack:
        balls, seed = next_rack(scene, seed, ruling.turn)
    else:
        balls = after_a_ruling(before, ruling, balls)
    turn = ruling.turn if ruling else start.turn
    for ball in returning:
        if ball not in balls:
            balls[ball] = place_for(scene, turn, start.cue_spawn, ball, balls)
    countdown = max(0.0, COUNTDOWN_SECONDS - (prediction.time - won_at)) if turn.is_won else None
    return PlayedMove(prediction.time, _rows(events), balls, seed, ruling, countdown)


def _judge_the_pots(start: MatchState, events: Sequence[Event]) -> tuple[Ruling | None, float]:
    """The last ruling on a ball as it dropped, and its time."""
    latest, time, left = None, 0.0, start.in_play
    for event in events:
        if event.kind is EventKind.POCKET:
            left -= {event.ball}
            if ruling := start.rules.judge_pot(
                latest.turn if latest else start.turn, event.ball, left
            ):
                latest, time = ruling, event.time
    return latest, time
