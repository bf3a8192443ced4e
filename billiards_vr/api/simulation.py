"""Plays a scene's moves as live play would, as fast as it can."""

import os
from collections.abc import Callable, Iterable

from billiards_vr.api.report import MoveReport, Report
from billiards_vr.api.rounding import rounded, rounded_event, rounded_place
from billiards_vr.api.score import scoreboard_of, verdict_of
from billiards_vr.api.spares import match_for
from billiards_vr.match.match import Match
from billiards_vr.match.script import Script
from billiards_vr.match.state import MatchState
from billiards_vr.model.expectations import Expectation, Shortfall
from billiards_vr.rules.fouls import always_a_foul
from billiards_vr.storage.scenes.reading import load_scene, parse_scene
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.ui.refusals import as_a_scene_error
from billiards_vr.ui.shortfalls import unmet_in_words


def simulate(path: str | os.PathLike[str]) -> Report:
    """Play a scene file. Raises `SceneError` if it cannot be read, or a move cannot be made."""
    return run_scene(load_scene(path))


def simulate_text(text: str) -> Report:
    """Play a scene that is given as TOML text. It is named "<text>" in the report and in errors."""
    return run_scene(parse_scene(text, "<text>"))


def run_scene(scene: Scene, watch: Callable[[Match], None] = lambda match: None) -> Report:
    """Play a scene, calling `watch` at the start, and after every move and substep."""
    with match_for(scene) as match:
        return Report(scene=scene.name, moves=tuple(play_the_moves(match, watch)))


def play_the_moves(match: Match, watch: Callable[[Match], None]) -> list[MoveReport]:
    reports, script = [], Script(match)
    watch(match)
    script.run_until_due()
    for timed in match.scene.moves:
        start, before = match.world.time, match.state
        with as_a_scene_error():
            script.play_next()
        watch(match)
        while not script.is_due:
            match.step(idle_until=script.earliest)
            watch(match)
        reports.append(_report(match, start, before, timed.expectation))
    return reports


def _report(
    match: Match, start: float, before: MatchState, expectation: Expectation | None
) -> MoveReport:
    state, events, poses = match.state, match.take_events(), match.poses()
    verdict = verdict_of(state, is_new=state.ruling_number != before.ruling_number)
    shortfalls: Iterable[Shortfall] = ()
    if expectation:
        called = verdict or always_a_foul(before.cue_ball, events)
        shortfalls = expectation.shortfalls(
            before.cue_ball, events, state.places, called.foul if called else None
        )
    return MoveReport(
        duration=rounded(match.world.time - start),
        events=tuple(rounded_event(event, start) for event in events),
        balls={
            ball.value: rounded_place(poses[ball].position)
            for ball in state.table.balls.in_order(poses)
        },
        held=tuple(ball.value for ball in state.held),
        scoreboard=scoreboard_of(state),
        verdict=verdict,
        unmet=tuple(map(unmet_in_words, shortfalls)),
    )
