"""Plays a scene's moves as live play would, as fast as it can."""

import os
from collections.abc import Callable
from dataclasses import replace

from billiards_vr.api.report import MoveReport, Report
from billiards_vr.api.score import scoreboard_of, verdict_of
from billiards_vr.match.match import Match
from billiards_vr.match.script import Script
from billiards_vr.model.events import Event
from billiards_vr.model.space import Vec3
from billiards_vr.storage.scenes.reading import load_scene, parse_scene
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.ui.refusals import as_a_scene_error


def simulate(path: str | os.PathLike[str]) -> Report:
    """Play a scene file. Raises `SceneError` if it cannot be read, or a move cannot be made."""
    return run_scene(load_scene(path))


def simulate_text(text: str) -> Report:
    """Play a scene that is given as TOML text. It is named "<text>" in the report and in errors."""
    return run_scene(parse_scene(text, "<text>"))


def run_scene(scene: Scene, watch: Callable[[Match], None] = lambda match: None) -> Report:
    """Play a scene, calling `watch` at the start, and after every move and substep."""
    with Match(scene) as match, as_a_scene_error():
        script = Script(match)
        watch(match)
        script.run_until_due()
        moves = []
        while script.has_moves:
            start, ruling_number = match.world.time, match.state.ruling_number
            script.play_next()
            watch(match)
            while not script.is_due:
                match.step(idle_until=script.earliest)
                watch(match)
            moves.append(_report(match, start, ruling_number))
    return Report(scene=scene.name, moves=tuple(moves))


def _report(match: Match, start: float, ruling_number: int) -> MoveReport:
    state = match.state
    board = scoreboard_of(state)
    poses = sorted(match.poses().items(), key=lambda item: state.table.balls.index(item[0]))
    return MoveReport(
        duration=_rounded(match.world.time - start),
        events=tuple(_tidied(event, start) for event in match.take_events()),
        balls={
            ball.value: (_rounded(x), _rounded(y), _rounded(z)) for ball, ((x, y, z), _) in poses
        },
        held=tuple(ball.value for ball in state.held),
        scoreboard=replace(board, countdown=board.countdown and _rounded(board.countdown)),
        verdict=verdict_of(state, is_new=state.ruling_number != ruling_number),
    )


def _tidied(event: Event, start: float) -> Event:
    at = Vec3(*map(_rounded, event.at))
    return replace(event, time=_rounded(event.time - start), at=at, speed=_rounded(event.speed))


def _rounded(value: float) -> float:
    """To a micrometre or a microsecond, and never a negative zero."""
    return round(value, 6) + 0.0
