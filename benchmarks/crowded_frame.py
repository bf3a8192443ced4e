"""What seven other people and the computer cost a headset, against the first release's solo frame.

Run it with `python -m benchmarks.crowded_frame`, on Linux with Monado. It exits 1 if a target is
missed.

The frames are `headset_frame`'s, run as in `first_release`. In the crowded ones,
eight figures walk about with their cues, one carries a ball and three at a time talk. The time
includes reading their keyframes from a pipe, and sending the player's own pose 50 times a second.
The player's own bar, with its referee and its saving, stands in for the mirror of the room's.
"""

import argparse
import math
import pickle
import subprocess
import sys
import time
from collections.abc import Iterator
from multiprocessing import Pipe
from statistics import median
from typing import Any
from unittest.mock import patch

from benchmarks import eyes, first_release_worker
from benchmarks.break_frame import FRAME
from benchmarks.figures import judge
from benchmarks.first_release import Figures, headset_figures, run_worker, sandbox
from benchmarks.first_release_source import ROOT, first_release_source
from billiards_vr.app.application import Application
from billiards_vr.app.online import OnlinePlay
from billiards_vr.bar.members import Guest
from billiards_vr.input.openxr import prepare_pyopenxr
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.online import OnlineStage, VoiceState
from billiards_vr.net import child
from billiards_vr.net.crowd import Crowd
from billiards_vr.net.guest.options import JoinOptions, new_hello
from billiards_vr.net.guest.visit import Visit
from billiards_vr.net.presence import pack
from billiards_vr.view.bar import BarView
from billiards_vr.view.cameras import Stereo
from billiards_vr.view.display import open_offscreen
from tests.support.crowd import FIRST, NAMES, Gathering, guests_named, milling

TARGET, ROUNDS = 1.25, 7
TICK = 0.02  # seconds, of the link process
SECONDS = 45.0  # of keyframes, which the frames must not outlast
PEOPLE = (*NAMES, "The computer")


def keyframes(seconds: float) -> tuple[list[bytes | None], float]:
    """Each tick's, pickled; and the share of a core that hearing and solving them took."""
    crowd, ticks, sent, spent = Crowd(), list[bytes | None](), None, 0.0
    for now in (tick * TICK for tick in range(round(seconds / TICK))):
        packets = [pack(milling(index, now), now) for index in range(len(PEOPLE))]
        start = time.thread_time()
        for number, packet in enumerate(packets, FIRST):
            crowd.hear(number, packet, now)
        update = crowd.take(now)
        ticks.append(pickle.dumps(update.since(sent)) if update else None)
        sent = update or sent
        spent += time.thread_time() - start
    return ticks, spent / seconds


def talkers(seconds: float) -> frozenset[int]:
    return frozenset(FIRST + (int(seconds) + turn) % len(PEOPLE) for turn in range(3))


class _NoProcess:
    """Stands in for the link's process. The pipe is real."""

    def __init__(self, module: str) -> None:
        self.connection, self.far_end = Pipe()

    def close(self, patience: float) -> None:
        self.far_end.close()


def _enter_a_room(app: Application) -> Any:
    """Returns the link's end of the pipe. The player's own bar plays the part of the mirror."""
    link: Any = app.client.player.link
    app.bar._guest_list = (Guest(link.member, FigureLook.PAINTER), *guests_named(PEOPLE))
    app.bar._is_stale = True
    link.own.advance, link.own.show_others_balls = app.bar.advance, lambda carried: None
    with patch.object(child, "WorkerProcess", _NoProcess):
        visit: Any = Visit(
            JoinOptions(("127.0.0.1", 9), None, new_hello("", FigureLook.RACER)), None
        )
    visit.bar, visit.stage = link.own, OnlineStage.IN_A_ROOM
    app.online = online = OnlinePlay(app.bar, app.client, None)
    online._visit, online.remote = visit, link.own
    return visit.link._worker.far_end


def time_crowded_frames() -> None:
    """Prints `headset_frame`'s table."""
    prepare_pyopenxr()
    from billiards_vr.app.headset import HeadsetLoop

    ticks, frame, number, poses = keyframes(SECONDS)[0], HeadsetLoop.frame, 0, 0
    pipe: Any = None

    def crowded_frame(loop: HeadsetLoop) -> None:
        """The link's own work is done here, before the part of the frame that is timed."""
        nonlocal pipe, number, poses
        app = loop._app
        pipe = pipe or _enter_a_room(app)
        while pipe.poll():
            poses += type(pipe.recv()) is tuple
        if ticks_due := range(*(math.ceil(n * FRAME / TICK) for n in (number, number + 1))):
            for pickled in filter(None, (ticks[tick] for tick in ticks_due)):
                pipe.send_bytes(pickled)
        if number % 90 == 0:
            pipe.send(VoiceState(talking=talkers(number * FRAME)))
        before = app.state.time
        with patch.object(Visit, "wants_a_pose", bool(ticks_due)):  # by the game's clock
            frame(loop)
        number += app.state.time > before
        if number == 90 and not (
            app.client.people.carried and app.state.people.crowd and poses > 40
        ):
            raise SystemExit("the other people never appeared")

    with patch.object(HeadsetLoop, "frame", crowded_frame):
        first_release_worker.time_headset_frames()


def crowded_medians() -> Figures:
    command = [*sandbox(), sys.executable, "-m", "benchmarks.crowded_frame", "--once"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{done.stderr[-2000:]}the crowded frames failed")
    return headset_figures(done.stdout)[0]


def compare_frames(rounds: int) -> Iterator[tuple[str, bool]]:
    """The three kinds of run take turns to go first."""
    first = first_release_source()
    kinds = (
        lambda: headset_figures(run_worker("headset", first, *sandbox()))[0],
        lambda: headset_figures(run_worker("headset", ROOT, *sandbox()))[0],
        crowded_medians,
    )
    runs: list[list[Figures]] = [[], [], []]
    for number in range(rounds):
        for kind in ((number + turn) % 3 for turn in range(3)):
            runs[kind].append(kinds[kind]())
    for title in runs[0][0]:
        old, solo, crowded = ([run[title] for run in kind] for kind in runs)
        ratio, ratios = (
            median(crowded) / median(old),
            [c / o for o, c in zip(old, crowded, strict=True)],
        )
        times = f"first release {median(old):.2f}, solo {median(solo):.2f}"
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        line = f"{title}: {times}, crowded {median(crowded):.2f} ms; ratio {ratio:.2f} ({spread})"
        yield line, ratio <= TARGET


def crowded_loads(table: str = NINE_FOOT.name) -> Iterator[tuple[str, eyes.DrawLoad]]:
    """Of the eye that draws more, in each of the scenes of `eyes`."""
    wearer: Any = eyes.new_wearer(table)
    gathering = Gathering(wearer, PEOPLE)
    gathering.presences = {FIRST + index: milling(index, 0.0) for index in range(len(PEOPLE))}
    gathering.people.talking = talkers(0.0)
    with open_offscreen((64, 64)) as window:
        view = BarView(wearer.game.state, window)
        stereo = Stereo(window, view.root, [(64, 64)] * 2)
        for title, head in eyes.scenes(wearer):
            gathering.wait(0.4)
            view.show(wearer.game.state)
            eyes.look(stereo, head)
            window.draw()
            yield title, max(eyes.load_of(eye.display) for eye in stereo.eyes)
        stereo.close()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.crowded_frame", description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--once", action="store_true", help="print one crowded run, in the sandbox")
    options = parser.parse_args()
    if options.once:
        time_crowded_frames()
        return 0
    print(f"The link process spends {keyframes(10.0)[1]:.1%} of a core on eight moving figures.")
    results = {
        f"An eye, {table}, {title.lower()}: {calls} draw calls, {triangles:,} triangles": (
            calls <= eyes.MOST_CALLS and triangles <= eyes.MOST_TRIANGLES
        )
        for table in (NINE_FOOT.name, *eyes.OWN_GAMES)
        for title, (calls, triangles) in crowded_loads(table)
    }
    print(f"The target is a ratio of at most {TARGET}, between medians of {options.rounds} rounds.")
    return judge(results | dict(compare_frames(options.rounds)))


if __name__ == "__main__":
    sys.exit(main())
