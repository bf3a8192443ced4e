"""The game's own CPU time in a headset's frame, at the table and at the screens, on Monado.

Run it with `tests/headset/sandbox .venv/bin/python -m benchmarks.headset_frame`. It exits 1 if the
target is missed.

This is the real frame loop. It times OpenXR's events and input, the game, the physics, haptics and
the scene update; not the drawing, the runtime's own pacing and submitting of frames, nor the sounds
that are started after that. Software rendering cannot reach 90 Hz, so the game is told that each
frame lasts 1/90 s.
"""

import gc
import math
import statistics
import sys
import time
from collections.abc import Iterator
from typing import Any
from unittest.mock import patch

from benchmarks.break_frame import FRAME, FRAMES, SPEED
from benchmarks.figures import verdict
from billiards_vr.app.application import Application
from billiards_vr.arcade.screen import ScreenButton
from billiards_vr.arcade.seats import Sit, Sitter
from billiards_vr.bar.members import SCRIPT
from billiards_vr.bar.requests import NewGame
from billiards_vr.input.openxr import prepare_pyopenxr
from billiards_vr.model import lines
from billiards_vr.model.equipment import NINE_FOOT, SNOOKER
from billiards_vr.model.frames import InputFrame
from billiards_vr.model.moves import LaunchMove, PlaceMove, StrikeMove
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.model.stick import lifted
from billiards_vr.physics.bowling.lane import HEAD_PIN
from billiards_vr.storage.settings.values import Guide
from tests.headset.monado import Monado, prepare
from tests.headset.visitor import play

BREAKS, SNOOKER_BREAKS, DELIVERIES = 6, 6, 6
TARGET = FRAME / 3


def main() -> int:
    costs: list[float] = []
    resting: list[float] = []
    breaking: list[float] = []
    snooker: list[float] = []
    aiming: list[float] = []
    bowling: list[float] = []
    dealing: list[float] = []
    redraws: list[int] = []  # of both screens, up to each frame
    idle_redraws: list[int] = []  # in each frame
    collections: list[float] = []
    collected_in_frames = 0
    prepare_pyopenxr()
    from billiards_vr.app.headset import HeadsetLoop
    from billiards_vr.input.openxr.session import Session

    read_events, think, update = Session.read_events, HeadsetLoop.think, Application.update
    events_time = script_time = collection_start = 0.0

    def timed_collection(phase: str, _: object) -> None:
        nonlocal collection_start
        if phase == "start":
            collection_start = time.thread_time()
        else:
            collections.append(time.thread_time() - collection_start)

    def timed_read_events(session: Session) -> None:
        nonlocal events_time
        start = time.thread_time()
        read_events(session)
        events_time = time.thread_time() - start

    def timed_think(loop: HeadsetLoop) -> bool:
        nonlocal collected_in_frames
        start, before = time.thread_time(), len(collections)
        is_seen = think(loop)
        costs.append(events_time + time.thread_time() - start - script_time)
        collected_in_frames += len(collections) - before
        return is_seen

    def steady_update(app: Application, frame: InputFrame) -> None:
        update(app, frame._replace(seconds=FRAME))
        redraws.append(app.view.screens.bowling.redraws + app.view.screens.go_fish.redraws)

    def point_and_teleport(user: Any, frames: int, into: list[float]) -> Iterator[None]:
        """The right hand points about among the balls; the left aims a teleport half the time."""
        nonlocal script_time
        for frame in range(frames):
            start = time.thread_time()
            sweep = Vec3(0.9 * math.sin(frame / 20), 0.3 * math.cos(frame / 7), 0.03)
            user.body.right.pose = Pose.looking_at(
                user.in_stage(sweep), user.body.right.pose.position
            )
            user.body.left.pose = Pose(user.body.left.pose.position, Rotation.facing(1.5, 0.3))
            user.body.left.is_tracked = frame % 60 != 59  # which ends the aim without going
            user.body.left.stick = (0.0, float(frame % 60 >= 30))
            user.runtime.send()
            script_time = time.thread_time() - start
            yield
            if frame:  # the first holds the setting-up of the break
                into.append(costs[-1])

    def aim(user: Any, frames: int) -> Iterator[None]:
        """The bridge sweeps the cue over the balls, and rests for half of each second."""
        nonlocal script_time
        bridge = user.body.left.pose
        for frame in range(frames):
            start = time.thread_time()
            aside = 0.02 * math.sin((frame // 90 * 45 + min(45, frame % 90)) / 15)
            user.body.left.pose = Pose(bridge.position + Vec3(y=aside), bridge.rotation)
            user.runtime.send()
            script_time = time.thread_time() - start
            yield
            if user.game.player.cue.address:
                aiming.append(costs[-1])

    def at_the_screens(user: Any) -> Iterator[None]:
        """Four seats at each, which makes the most to lay out."""
        nonlocal script_time
        script_time, screens = 0.0, user.game.bar.screens
        seating = [Sit(seat, Sitter.COMPUTER if seat else Sitter.PERSON) for seat in range(4)]
        yield from user.step_up_to(screens.go_fish)
        yield from user.tap(*seating, "Start")
        assert not screens.go_fish.draft, "a press missed its button"
        while not screens.go_fish.awaits_a_person:
            yield
            dealing.append(costs[-1])
        yield from user.step_up_to(screens.bowling)
        yield from user.tap(*seating, "Start")
        yield from user.frames(5)
        for _ in range(FRAMES):
            yield
            idle_redraws.append(redraws[-1] - redraws[-2])
        yield from user.tap("New game", Sit(0, Sitter.COMPUTER), ScreenButton.START)
        lane, first = screens.bowling, screens.bowling.revision
        while lane.revision < first + DELIVERIES or lane.call:
            while not (lane.roll and lane.roll.farthest > HEAD_PIN - 1):
                lane.advance(FRAME)  # skip the frames before the pins are hit
            yield from user.frames(2)
            while lane.roll:
                yield
                bowling.append(costs[-1])

    def break_at_snooker(user: Any) -> Iterator[None]:
        """As hard as at pool, and into the side of the pack, since the pink guards its point."""
        for number in range(SNOOKER_BREAKS):
            assert user.game.player.ask(NewGame("snooker", SNOOKER.name))
            yield from user.frames(2)  # in which the view is built for that table
            user.game.player.walker.jump((-SNOOKER.length / 2 - 0.6, 0.0), 0.0)
            start = SNOOKER.head_string - 0.02, SNOOKER.d_radius / 2
            assert user.game.bar.submit(SCRIPT, PlaceMove(start)) is None
            balls = user.game.match.state.places
            assert len(balls) == 22
            outermost = max(balls.values(), key=lambda place: (place[0] > 0) * place[1])
            heading = lines.bearing(start, outermost) - 0.012 - 0.001 * number
            velocity = Vec3(math.cos(heading), math.sin(heading)) * SPEED
            assert user.game.bar.submit(SCRIPT, LaunchMove(velocity)) is None
            yield from point_and_teleport(user, FRAMES, snooker)
            now = user.game.match.state.places
            assert sum(now.get(ball) != place for ball, place in balls.items()) > 15, "a miss"

    def script(user: Any) -> Iterator[None]:
        yield from user.act()
        player, at_the_sides = user.game.player, (user.body.left.pose, user.body.right.pose)
        gc.callbacks.append(timed_collection)
        yield from user.teleport_to_the_table()
        yield from user.frames(5)
        yield from point_and_teleport(user, FRAMES, resting)
        for number in range(BREAKS):
            assert player.ask(NewGame("house", NINE_FOOT.name))
            assert user.game.bar.submit(SCRIPT, LaunchMove(Vec3(SPEED, 0.01 * number))) is None
            yield from point_and_teleport(user, FRAMES, breaking)
        user.body.left.stick, user.body.left.is_tracked = (0.0, 0.0), True
        player.settings = player.settings.changed(guide=Guide.FULL_PATHS)
        user.game.bar.finish_scene()
        match = user.game.match.state
        balls, cue_ball = match.places, match.cue_ball
        targets = lines.targets_by_ease(match.table, cue_ball, balls, match.targets)
        aims = (math.degrees(lines.bearing(balls[cue_ball], balls[ball])) for ball in targets)
        strikes = (StrikeMove(aim, 2.0, elevation=4.0) for aim in aims)
        clear = (lifted(match.table, strike, cue_ball, balls) for strike in strikes)
        yield from user.address(min(clear, key=lambda strike: strike.elevation), gap=0.05)
        yield from aim(user, 3 * FRAMES)
        player.cue.put_down()
        user.body.left.pose, user.body.right.pose = at_the_sides
        yield from at_the_screens(user)
        user.game.player.screens.leave()
        yield from break_at_snooker(user)
        gc.callbacks.remove(timed_collection)

    prepare()
    monado = Monado(scale=25)
    with (
        patch.object(Session, "read_events", timed_read_events),
        patch.object(HeadsetLoop, "think", timed_think),
        patch.object(Application, "update", steady_update),
    ):
        status = play(monado, script, "--vr", "--seed", 1)
    monado.kill()

    print(f"{'':18}{'frames':>7}{'median':>10}{'99th':>10}{'worst':>10}")
    rows = {"At rest": resting, "During a break": breaking, "Aiming, full paths": aiming}
    rows |= {"Pins flying": bowling, "Dealing cards": dealing}
    rows |= {"A snooker break": snooker} if SNOOKER_BREAKS else {}
    for title, times in rows.items():
        figures = statistics.median(times), statistics.quantiles(times, n=100)[98], max(times)
        print(f"{title:18}{len(times):7}" + "".join(f"{t * 1e3:7.2f} ms" for t in figures))
    print(f"Idle screens were redrawn {sum(idle_redraws)} times in {len(idle_redraws)} frames")
    print(
        f"Garbage was collected {len(collections)} times, {collected_in_frames} of them inside a"
        f" frame; the longest took {max(collections) * 1e3:.2f} ms"
    )
    is_met = status == sum(idle_redraws) == collected_in_frames == 0 and all(
        statistics.quantiles(t, n=100)[98] <= TARGET for t in rows.values()
    )
    print(f"Target, a third of a 90 Hz frame: {TARGET * 1e3:.2f} ms: {verdict(is_met)}")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
