"""An evening's play: the whole game, driven by seeded random input frames for two hours.

Run it with `python -m benchmarks.evening [SEED...]`, on Linux; `--help` lists its options. It exits
1 on a fault, on growth, or if no evening reached something. A seed gives the same evening on one
machine.
"""

import argparse
import io
import os
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager, redirect_stderr
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from panda3d.core import RenderState, TransformState

from benchmarks.coverage import ALL_SITUATIONS, Coverage
from benchmarks.figures import judge
from benchmarks.friends_room import FriendsRoom
from benchmarks.invariants import InvariantChecker
from benchmarks.physics_leaks import WorldCounter
from benchmarks.random_input import LETTERS
from benchmarks.random_player import RandomPlayer, RoomToVisit
from billiards_vr.app.application import Application
from billiards_vr.app.desk import DeskLoop
from billiards_vr.app.frame import alone_in_a_bar
from billiards_vr.garbage import LARGE_IN_PLAY, give_back_free_pages, give_back_large_blocks
from billiards_vr.input.desktop import Desktop
from billiards_vr.model.frames import InputFrame
from billiards_vr.model.players import Computer
from billiards_vr.opponent.planner_process import PlannerProcess
from billiards_vr.opponent.plans import Advice, Decision
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.scene import Bot, Scene
from billiards_vr.storage.settings.file import load_settings
from billiards_vr.storage.settings.values import Quality, Settings
from billiards_vr.storage.settings.writer import SettingsWriter
from billiards_vr.ui.hud import hud_text
from billiards_vr.view.cameras import Eye
from billiards_vr.view.display import Display, open_offscreen, open_window
from billiards_vr.view.fonts import marked_up
from tests.support.xserver import x_server

MINUTES, SEEDS = 120, range(1, 11)
MOST_GROWTH = {"memory": 1.05, "nodes": 1.1, "states": 1.5}
"""The last quarter's peak over the second's. The first is left out, since caches fill in it."""
MOST_WORLDS = 12
"""The player and the friend each have a table, an aim guide and a lane, and a copy of the room's
table and lane. The room has its own two."""

_DRAW_EVERY = 200  # frames
_A_WORLD = 26.0  # MB


class ResourceUse(NamedTuple):
    memory: float
    """Resident, in MB, less the open worlds'. One more of those would pass for growth."""
    worlds: int
    stray_bodies: int
    nodes: int
    states: int
    """Panda3D's transforms and render states."""


@dataclass
class EveningResults:
    frames: int = 0
    faults: list[str] = field(default_factory=list)
    """Play stops at the first frame that has one."""
    reached: Counter[str] = field(default_factory=Counter)
    samples: list[ResourceUse] = field(default_factory=list)


class RepeatablePlanner(PlannerProcess):
    """Its worker's answers come after a seeded number of frames, so that an evening repeats."""

    def __init__(self) -> None:
        super().__init__()
        self._rng = random.Random(0)
        self._pending: list[tuple[Future[Any], Callable[[], Future[Any]]]] = []

    def decide(self, table: Scene, level: Computer | Bot) -> Future[Decision]:
        return self._defer(lambda: PlannerProcess.decide(self, table, level))

    def advise(self, table: Scene) -> Future[Advice]:
        return self._defer(lambda: PlannerProcess.advise(self, table))

    def advance(self) -> None:
        if self._pending and self._rng.random() < 0.05:
            answer, ask = self._pending.pop(0)
            if not answer.cancelled():
                answer.set_result(ask().result())

    def _defer(self, ask: Callable[[], Future[Any]]) -> Future[Any]:
        self._pending.append((answer := Future[Any](), ask))
        return answer


class _OffscreenWindow(Display):
    def fill_the_screen(self, is_wanted: bool) -> None:
        """A buffer has no screen to fill."""


def play(
    seed: int, seconds: float, enough: Collection[str] = (), in_a_window: bool = False
) -> EveningResults:
    """Given `enough`, it ends as soon as all of those situations have been reached."""
    evening, planner, worlds = EveningResults(), RepeatablePlanner(), WorldCounter()
    with tempfile.TemporaryDirectory() as name, worlds.watching():
        with (
            _app(seed, home := Path(name), planner, in_a_window) as app,
            closing(FriendsRoom(home / "friend", app.client, seed)) as room,
            (_in_the_window if in_a_window else _offscreen)(app) as play_a_frame,
        ):
            marked_up(
                LETTERS
            )  # loads their fonts, which a rare letter would do late in the evening
            try:
                for frame in _checked_frames(app, room, seed, seconds, evening):
                    planner.advance()
                    room.advance(frame.seconds)
                    play_a_frame(frame)
                    if evening.frames % _DRAW_EVERY == _DRAW_EVERY - 1:
                        evening.samples.append(_resource_use(app, worlds))
                    if enough and evening.reached.keys() >= set(enough):
                        break
            except Exception:
                evening.faults.append(traceback.format_exc())
            evening.faults = [f"At {app.state.time:.1f} s: {fault}" for fault in evening.faults]
        evening.faults += _unreadable_files(home, app.state.settings)
    return evening


@contextmanager
def _app(
    seed: int, home: Path, planner: PlannerProcess, in_a_window: bool
) -> Iterator[Application]:
    with ExitStack() as stack:
        keep = stack.enter_context
        keep(patch.dict(os.environ, ALSOFT_DRIVERS="null"))
        keep(patch("billiards_vr.bar.table_session.PlannerProcess", lambda: planner))
        if in_a_window:
            window = keep(open_window((320, 180), Quality.LOW))
        else:
            buffer = keep(open_offscreen((160, 90), is_fine=False))
            buffer.output.clear_render_textures()  # like a window, it outlives every texture
            window = _OffscreenWindow(buffer.output, False)
        saves = keep(closing(SaveStore(home)))
        bar, client = keep(alone_in_a_bar(Scene(seed=seed), Settings(), saves))
        writer = keep(closing(SettingsWriter(home / "settings.toml", client.player.settings)))
        app = keep(closing(Application(bar, client, window, writer, saves)))
        keep(redirect_stderr(io.StringIO()))  # each export says where it is
        yield app


@contextmanager
def _offscreen(app: Application) -> Iterator[Callable[[InputFrame], None]]:
    """Gives what plays a frame. It draws only a few of them."""
    eye, frames = Eye(app.window, app.view.root), count(1)

    def play_a_frame(frame: InputFrame) -> None:
        nonlocal eye
        if app.has_a_new_table:
            eye.close()
            app.prepare_the_view(is_fine=False)
            app.finish_loading()
            eye = Eye(app.window, app.view.root)
            give_back_free_pages()  # as the window's loop does
        app.update(frame)
        app.play_sounds()
        eye.take(app.state.viewpoint)
        app.hud.show(hud_text(app.client), (1280, 720))
        if next(frames) % _DRAW_EVERY == 0:
            app.window.draw()

    yield play_a_frame


@contextmanager
def _in_the_window(app: Application) -> Iterator[Callable[[InputFrame], None]]:
    """The game's own loop draws every frame. The mouse is read, and then overruled."""
    due: list[InputFrame] = []
    poll = Desktop.poll

    def overruled(desktop: Desktop, seconds: float, state: Any) -> InputFrame:
        frame = poll(desktop, seconds, state)
        return due.pop() if due and seconds else frame  # one of no time only warms a new view up

    def play_a_frame(frame: InputFrame) -> None:
        due.append(frame)
        loop.frame()

    with patch.object(Desktop, "poll", overruled), closing(DeskLoop(app)) as loop:
        yield play_a_frame


def _checked_frames(
    app: Application, room: FriendsRoom, seed: int, seconds: float, evening: EveningResults
) -> Iterator[InputFrame]:
    """Each is to be played before the next is asked for."""
    bar, client, visit = app.bar, app.client, RoomToVisit(room.invitation, room.screens)
    coverage, checker = Coverage(bar, client), InvariantChecker(bar, client)
    evening.reached = coverage.counts
    for frame in RandomPlayer(client, bar.screens, seed, visit).frames():
        yield frame
        evening.frames += 1
        coverage.note(frame)
        evening.faults += room.faults()
        if not client.online.is_in_a_room:
            evening.faults += checker.faults(frame)
        if evening.faults or app.state.time >= seconds:
            return


def _resource_use(app: Application, worlds: WorldCounter) -> ResourceUse:
    pages = int(Path("/proc/self/statm").read_text("ascii").split()[1])
    open_worlds = worlds.open_worlds()
    return ResourceUse(
        pages * os.sysconf("SC_PAGE_SIZE") / 1e6 - _A_WORLD * open_worlds,
        open_worlds,
        worlds.stray_bodies(),
        app.view.root.count_num_descendants() + app.hud.root.count_num_descendants(),
        TransformState.get_num_states() + RenderState.get_num_states(),
    )


def _unreadable_files(home: Path, last: Settings) -> list[str]:
    """As the next start finds them."""
    settings, trouble = load_settings(home / "settings.toml")
    faults = [] if settings == last else [f"the saved settings are not the last ones: {trouble}"]
    with closing(SaveStore(home)) as saves, alone_in_a_bar(Scene(), settings, saves):
        return [*faults, *saves.messages]


def peaks(samples: Sequence[ResourceUse], name: str) -> tuple[float, float]:
    """Of the second quarter, and the last."""
    values, quarter = [getattr(sample, name) for sample in samples], len(samples) // 4
    return max(values[quarter : 2 * quarter]), max(values[-quarter:])


def _play_and_time(seed: int, minutes: int, in_a_window: bool) -> EveningResults:
    give_back_large_blocks(LARGE_IN_PLAY)  # as the window's loop does
    evening = play(seed, minutes * 60, in_a_window=in_a_window)
    cost = f"{time.process_time():.0f} s of CPU time besides the worker's"
    print(f"Seed {seed}: {minutes} minutes in {evening.frames:,} frames, and {cost}")
    if len(evening.samples) >= 4:
        print("  Peak memory: {:.0f} MB, then {:.0f}".format(*peaks(evening.samples, "memory")))
    print(*evening.faults, sep="\n", end="", flush=True)
    return evening


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.evening", description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=SEEDS, metavar="SEED")
    parser.add_argument("--minutes", type=int, default=MINUTES, help="of game time, for each seed")
    parser.add_argument("--window", action="store_true", help="draw every frame, in a real window")
    parser.add_argument("--processes", type=int, metavar="N", help="default: one for each core")
    options = parser.parse_args()
    play_one = partial(_play_and_time, minutes=options.minutes, in_a_window=options.window)
    with ExitStack() as stack:
        if options.window:  # the screen must outlast the processes that draw on it
            os.environ["DISPLAY"] = stack.enter_context(x_server())
        pool = stack.enter_context(ProcessPoolExecutor(options.processes, max_tasks_per_child=1))
        evenings = list(pool.map(play_one, options.seeds))
    reached = sum((evening.reached for evening in evenings), Counter[str]())
    print(", ".join(f"{situation} {reached[situation]}" for situation in ALL_SITUATIONS))
    missed = [situation for situation in ALL_SITUATIONS if not reached[situation]]
    faults = sum(len(evening.faults) for evening in evenings)
    results = {
        f"Faults: {faults}; target 0": not faults,
        f"Never reached, of {len(ALL_SITUATIONS)}: {', '.join(missed) or 0}; target 0": not missed,
    }
    samples = [sample for evening in evenings for sample in evening.samples]
    for name, limit in (("worlds", MOST_WORLDS), ("stray_bodies", 0)):
        peak = max((getattr(sample, name) for sample in samples), default=0)
        results[f"Peak {name.replace('_', ' ')}: {peak}; target {limit}"] = peak <= limit
    sampled = [evening.samples for evening in evenings if len(evening.samples) >= 4]
    for name, most in MOST_GROWTH.items() if sampled else ():
        early, late = max((peaks(each, name) for each in sampled), key=lambda two: two[1] / two[0])
        line = f"Peak {name}, at worst: {early:.0f} in the second quarter, {late:.0f} in the last"
        results[f"{line}; ratio {late / early:.3f}, target {most}"] = late <= most * early
    return judge(results)


if __name__ == "__main__":
    sys.exit(main())
