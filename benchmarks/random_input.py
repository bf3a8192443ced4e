"""Makes input frames for a desk or a headset, with random frame times and stray inputs."""

import math
import random
from collections.abc import Callable, Iterator

from billiards_vr.model.bindings import KEYS
from billiards_vr.model.frames import (
    EYE_HEIGHT,
    AimInput,
    ButtonNames,
    Command,
    HandInput,
    InputFrame,
    Stick,
    Tracking,
)
from billiards_vr.model.space import UP, Point, Pose, Rotation, Vec3
from billiards_vr.ui.client import Client

Frames = Iterator[InputFrame]

LEFT, RIGHT = 0, 1
SHORTEST_FRAME, LONGEST_FRAME = 0.001, 2.0

_RATES = (10, 10, 15, 15, 20, 30, 30, 60, 90)  # Hz; mostly slow, so that a run is quick
_ODD_FRAMES, _STRAY_INPUTS = 0.04, 0.004  # shares of all frames
_CONTROLLERS = ButtonNames(), ButtonNames(stick="Stick", grip="Grip", primary="A", menu="B")
LETTERS = "aZ 9'\"\\\b\b\r\t\x01\u00e9\u0301\u2019\u200b\u202e\u674e\U0001f3b1"
_AT_THE_DESK = frozenset(Command) - {Command.RECENTRE, Command.ORIGIN_MOVED}


class RandomInput:
    """It reads the game's state, and changes it only through the frames that it makes."""

    def __init__(self, client: Client, rng: random.Random) -> None:
        self.client, self.player, self.rng = client, client.player, rng
        client.online.is_cut_off = True
        self.tracking = Tracking.NONE
        self.head = Pose(UP * EYE_HEIGHT)
        self.hands = [HandInput(self.head), HandInput(self.head)]
        self._rate = 60
        self._names = _CONTROLLERS[0]

    @property
    def in_headset(self) -> bool:
        return self.tracking is not Tracking.NONE

    def any_side(self) -> int:
        return self.rng.choice((LEFT, RIGHT)) if self.in_headset else RIGHT

    def random_vector(self, size: float) -> Vec3:
        return Vec3(*(self.rng.uniform(-size, size) for _ in range(3)))

    def frame(
        self,
        *commands: Command,
        walk: Stick = (0.0, 0.0),
        aim: AimInput | None = None,
        typed: str = "",
    ) -> InputFrame:
        left, right = self.hands if self.in_headset else (None, self.hands[RIGHT])
        frame = InputFrame(
            self._seconds(), self.head, left, right, walk, frozenset(commands), self.tracking
        )
        frame = frame._replace(aim=aim or AimInput(), typed=typed)
        return self.with_a_stray_input(frame) if self.rng.random() < _STRAY_INPUTS else frame

    def with_a_stray_input(self, frame: InputFrame) -> InputFrame:
        """With one thing about it changed at random."""
        rng = self.rng
        commands = [c for c in Command if self.in_headset or c in _AT_THE_DESK]
        if rng.random() < 0.9:  # the coach takes a second to answer
            commands.remove(Command.COACH)
        match rng.randrange(6):
            case 0:
                return (
                    frame._replace(left=None) if rng.random() < 0.5 else frame._replace(right=None)
                )
            case 1 if self.in_headset:
                return frame._replace(is_paused=True)
            case 2 if not self.in_headset:
                key = rng.choice((*KEYS, "caps_lock"))
                return frame._replace(aim=self.any_aim(), typed=self.any_letters(), pressed=key)
        return frame._replace(
            commands=frame.commands.union(rng.sample(commands, rng.choice((1, 1, 2, 3)))),
        )

    def any_letters(self) -> str:
        return "".join(self.rng.choices(LETTERS, k=self.rng.randint(1, 12)))

    def any_aim(self) -> AimInput:
        rng, (right, down, lift) = self.rng, self.random_vector(1.0)
        reach = rng.choice((0, 3, 60, 2000))
        return AimInput(
            mouse=(right * reach, down * reach),
            is_fine=rng.random() < 0.2,
            nudges=rng.randint(-2, 2),
            power=rng.randint(-12, 12),
            tip=(rng.randint(-3, 3), rng.randint(-3, 3)),
            lift=round(lift),
            is_sliding=rng.random() < 0.1,
            is_looking=rng.random() < 0.1,
            is_hurrying=rng.random() < 0.3,
            winding=rng.choice((-1, 0, 0, 1)),
        )

    def change_device(self) -> Frames:
        headsets = Tracking.FLOOR, Tracking.FLOOR, Tracking.HEAD
        self.tracking = Tracking.NONE if self.in_headset else self.rng.choice(headsets)
        height = 0.0 if self.tracking is Tracking.HEAD else EYE_HEIGHT
        self.head = Pose(UP * height + self.random_vector(0.4 * self.in_headset))
        self._names = self.rng.choice(_CONTROLLERS)
        yield from self.rest_the_hands()

    def rest_the_hands(self) -> Frames:
        self._rate = self.rng.choice(_RATES)
        for side in (LEFT, RIGHT):
            at = self.head.position + self.random_vector(0.3 * self.in_headset)
            pose = Pose(at, Rotation.facing(0.0, math.pi / 2))
            palm = pose if self.in_headset else None
            self.hands[side] = HandInput(pose, palm=palm, names=self._names)
        yield self.frame()

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> Frames:
        end = self.player.time + seconds
        while self.player.time < end and not until():
            yield self.frame()

    def pull(self, side: int, trigger: float) -> Frames:
        self.hands[side] = self.hands[side]._replace(trigger=trigger)
        yield self.frame()

    def set_grip_and_stick(self, side: int, grip: float = 0.0, stick: Stick = (0.0, 0.0)) -> None:
        self.hands[side] = self.hands[side]._replace(grip=grip, stick=stick)

    def point(self, side: int, target: Vec3) -> None:
        """At a place in the room."""
        eye = self.hands[side].pose.position
        if not self.in_headset:
            eye = self._in_tracking_space(self.client.state().viewpoint.eye.position)
        self._pose(side, Pose.looking_at(self._in_tracking_space(target), eye))

    def reach(self, side: int, place: Vec3) -> None:
        self._pose(side, Pose(self._in_tracking_space(place), self.hands[side].pose.rotation))

    def set_velocity(self, side: int, velocity: Vec3, spin: Vec3) -> None:
        """Have a controller report this movement, which is in the room's axes."""
        to_tracking_space = self.player.walker.spot.inverse.rotation.apply
        self.hands[side] = self.hands[side]._replace(
            velocity=to_tracking_space(velocity), spin=to_tracking_space(spin)
        )

    def click(self, target: Vec3) -> Frames:
        self.point(side := self.any_side(), target)
        yield from self.pull(side, 1.0)
        yield from self.pull(side, 0.0)

    def go_to(self, place: Point) -> Frames:
        """In a headset by walking across the real room, and at a desk by sliding past things."""
        goal, end = Vec3(*place, self.player.head.position.z), self.player.time + 8.0
        if self.in_headset:
            self.head = Pose(self._in_tracking_space(goal), self.head.rotation)
            yield from self.rest_the_hands()
        while math.dist(self.player.head.position.plan, place) > 0.4 and self.player.time < end:
            self.head = Pose.looking_at(self._in_tracking_space(goal), self.head.position)
            yield self.frame(walk=(1.0, 0.8))

    def mash_the_controls(self) -> Frames:
        """Moves every control at once, at random."""
        rng = self.rng
        for _ in range(rng.randint(5, 60)):
            turn, pitch, _ = self.random_vector(math.pi)
            self.head = Pose(self.head.position, Rotation.facing(turn, pitch / 2))
            side = self.any_side()
            self.point(side, self.random_vector(rng.choice((1.0, 5.0))))
            if self.in_headset:
                self.reach(side, self.player.head.position + self.random_vector(1.0))
                self.set_grip_and_stick(side, rng.random(), self.random_vector(1.0).plan)
                self.set_velocity(
                    side, self.random_vector(rng.choice((1, 40))), self.random_vector(60)
                )
            self.hands[side] = self.hands[side]._replace(trigger=rng.random())
            frame = self.frame(walk=(0.0, 0.0) if self.in_headset else self.random_vector(1.0).plan)
            yield self.with_a_stray_input(frame) if rng.random() < 0.4 else frame

    def _pose(self, side: int, pose: Pose) -> None:
        palm = pose if self.in_headset else None
        self.hands[side] = self.hands[side]._replace(pose=pose, palm=palm)

    def _in_tracking_space(self, place: Vec3) -> Vec3:
        return self.player.walker.spot.inverse.place(Pose(place)).position

    def _seconds(self) -> float:
        if self.rng.random() > _ODD_FRAMES:
            return 1 / self._rate
        share = min(1.0, max(0.0, self.rng.uniform(-0.05, 1.05)))  # so that both ends come up
        return SHORTEST_FRAME * math.pow(LONGEST_FRAME / SHORTEST_FRAME, share)
