"""The line that the hands give a cue: through both, or along one controller; or none, at rest."""

import math

from billiards_vr.model.frames import HandInput
from billiards_vr.model.space import FORWARD, Pose, Rotation, Vec3
from billiards_vr.model.table import TableSpec
from billiards_vr.player.cue.smoothing import Smoother
from billiards_vr.player.cue.surroundings import Surroundings
from billiards_vr.player.hand import Hand
from billiards_vr.player.tracking_faults import LONGEST_GAP
from billiards_vr.storage.settings.values import Settings

_NEAREST_BRIDGE = 0.12  # hands that are nearer than this give no line
_NEAR_THE_BALL = 0.2  # m by which a line may pass the cue ball, and be meant for it
_FARTHEST_BALL, _FARTHEST_BRIDGE = 2.0, 0.55
_OFF_THE_GAZE = math.radians(55)
_PAST_THE_TABLE, _FARTHEST_POINTING = 0.25, 3.6
_STAYING = 1.3  # each limit is so much wider for a cue that is already down


def palm_of(hand: HandInput) -> Vec3:
    return (hand.palm or hand.pose).position


def miss_of(line: Pose, ball: Vec3) -> float:
    """By how much a line from the back hand passes a ball that is ahead, and within reach."""
    offset, way = ball - line.position, line.forward
    return offset.cross(way).length if 0 < offset.dot(way) < _FARTHEST_BALL else math.inf


class HandsLine:
    def __init__(self) -> None:
        self.bridge: Vec3 | None = None
        """The front hand, while the line runs through it."""
        self.is_led = False
        """Whether one controller points near the cue ball, and the line is led to it."""
        self._smoothers: tuple[Smoother, Smoother] | None = None
        self._is_down = False

    def follow(
        self,
        back: HandInput,
        front: Hand | None,
        around: Surroundings,
        settings: Settings,
        seconds: float,
    ) -> Pose | None:
        """The cue's line from the back hand. None unless the hands point it at the table."""
        grip, slack = palm_of(back), _STAYING if self._is_down else 1.0
        if front and front.input:
            self.bridge = palm_of(front.input)
        elif not front or front.untracked_for > LONGEST_GAP:
            self.bridge = None
        if self.bridge and math.dist(self.bridge, grip) <= _NEAREST_BRIDGE:
            self.bridge = None
        ahead = self.bridge or grip + _axis(back, settings)
        self._smoothers = rear, fore = self._smoothers or (Smoother(grip), Smoother(ahead))
        grip = rear.follow(grip, seconds, settings.cue_smoothing)
        line = Pose.looking_at(fore.follow(ahead, seconds, settings.cue_smoothing), grip)
        ball = around.balls.get(around.cue_ball)
        is_near = ball is not None and miss_of(line, ball.position) < _NEAR_THE_BALL * slack
        # A wrist cannot hold a metre of cue still. One in an adapter has a real bridge.
        self.is_led = bool(is_near and around.position and not (front or settings.cue_adapter))
        if ball and self.is_led:
            line = Pose.looking_at(ball.position, grip)
        if (
            abs(math.remainder(line.heading - around.head.heading, math.tau))
            < _OFF_THE_GAZE * slack
        ):
            self._is_down = is_near or _points_at(around.table, line, slack)
        elif ball and is_near and self.bridge:  # a player who is down on a shot may glance aside
            self._is_down = math.dist(self.bridge, ball.position) < _FARTHEST_BRIDGE
        else:
            self._is_down = is_near
        return line if self._is_down else None


def _axis(hand: HandInput, settings: Settings) -> Vec3:
    if not settings.cue_adapter:
        return hand.pose.forward
    angles = math.radians(settings.adapter_turn), math.radians(settings.adapter_tilt)
    return hand.pose.rotation.after(Rotation.facing(*angles)).apply(FORWARD)


def _points_at(table: TableSpec, line: Pose, slack: float) -> bool:
    """Whether it passes just over the table, or into it."""
    start, way, margin = line.position, line.forward, _PAST_THE_TABLE * slack
    enters, leaves = 0.0, _FARTHEST_POINTING
    for at, step, half in zip(start, way, (*table.outer_half_size, table.rail_height), strict=True):
        step = step or 1e-9
        near, far = sorted((side * (half + margin) - at) / step for side in (-1, 1))
        enters, leaves = max(enters, near), min(leaves, far)
    return enters < leaves
