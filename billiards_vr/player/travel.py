"""Getting about in a headset: teleporting, turning, and fitting the world to the real room."""

import math
from collections.abc import Mapping, Sequence

from billiards_vr.match.state import MatchState
from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import HandInput, InputFrame, PoseState, Tracking
from billiards_vr.model.space import Point, Vec3
from billiards_vr.player.hand import Hand
from billiards_vr.player.jumps import LONGEST_GAP
from billiards_vr.player.teleport import Arc, arc_from
from billiards_vr.player.walking import Walker
from billiards_vr.storage.settings.values import RANGES, Settings, Skill

_PUSHED, _CENTRED = 0.65, 0.3  # of a stick, and likewise of a grip
_DEAD_ZONE = 0.15
_REACTION = 0.2  # seconds for which an arc stays as it was, when its hand is found again
_STANCE = 0.85  # from the cue ball back to the head


class Travel:
    def __init__(self, walker: Walker) -> None:
        self.arc: Arc | None = None
        self.used: set[Skill] = set()
        """The controls that were used in the last frame."""
        self.moves_the_world = False
        self.table_raise = 0.0
        """It follows the hands while they move the world, and the setting otherwise."""
        self._walker = walker
        self._resting_head = 0.0  # its height over the spot, when it was last measured
        self._aiming: int | None = None  # which hand
        self._aims_by_trigger = False
        self._is_centred = [True, True]
        self._handhold: tuple[Vec3, float] | None = None  # between the palms, and their bearing
        self._visited: tuple[Mapping[Ball, Point], int] | None = None  # the table, and the jump
        self._visits = 0

    @property
    def awaits_trigger(self) -> bool:
        return self._aiming is not None and self._aims_by_trigger

    def aim_by_trigger(self, side: int) -> None:
        """For a controller with no stick: show the arc until the trigger is next pulled."""
        self._aiming, self._aims_by_trigger = side, True

    def measure_height(self) -> None:
        self._resting_head = self._walker.tracked_head.position.z

    def face(self, target: Point, standing: Point) -> None:
        x, y = self._walker.standing_place(standing) or standing
        self._walker.jump((x, y), math.atan2(target[1] - y, target[0] - x))

    def go_behind_the_cue_ball(self, match: MatchState) -> None:
        """To the rail, in line for a target. From there, to the next target's."""
        table, cue_ball, balls = match.table, match.cue_ball, match.places
        cue = balls.get(cue_ball, table.head_spot)
        ranked = lines.open_targets(table, cue_ball, {**balls, cue_ball: cue}, match.targets)
        self._visits = self._visits + 1 if self._visited == (balls, self._walker.jumps) else 0
        stance = cue
        if ranked:
            heading = lines.bearing(cue, balls[ranked[self._visits % len(ranked)]])
            stance = cue[0] - _STANCE * math.cos(heading), cue[1] - _STANCE * math.sin(heading)
        self.face(cue, standing=stance)
        self._visited = balls, self._walker.jumps

    def snap_turn(self, degrees: float) -> None:
        self._walker.turn(math.radians(degrees))
        self._walker.jumps += 1

    def stop(self) -> None:
        self.arc = self._aiming = self._handhold = None
        self._is_centred, self.moves_the_world = [False, False], False

    def fit_height(self, tracking: Tracking, settings: Settings) -> None:
        if not self.moves_the_world:
            self.table_raise = settings.table_raise
        if tracking is Tracking.NONE:
            self._walker.lift(0.0)
        elif settings.seated or tracking is Tracking.HEAD:
            self._walker.lift(settings.eye_height - self._resting_head - self.table_raise)
        else:
            self._walker.lift(-self.table_raise)

    def update(self, frame: InputFrame, hands: Sequence[Hand], settings: Settings) -> None:
        self.used = set()
        self._move_the_world(frame.left, frame.right)
        walking_side = int(settings.left_handed) if settings.smooth_movement else None
        for side, given in enumerate((frame.left, frame.right)):
            if given is None:
                self._is_centred[side] = False
            elif side != walking_side:
                self._read_stick(side, given, settings)
            elif math.hypot(*given.stick) > _DEAD_ZONE:
                self._walker.walk(given.stick, frame.seconds)
                self.used.add(Skill.WALK)
        self._aim(frame, hands)

    def _read_stick(self, side: int, given: HandInput, settings: Settings) -> None:
        """A stick does one thing each time that it leaves the centre."""
        ahead, left = given.stick
        if math.hypot(ahead, left) < _CENTRED:
            self._is_centred[side] = True
        elif self._is_centred[side] and math.hypot(ahead, left) > _PUSHED:
            self._is_centred[side] = False
            if abs(left) > abs(ahead):
                self.snap_turn(math.copysign(settings.snap_turn, left))
                self.used.add(Skill.TURN)
            elif ahead > 0:
                self._aiming, self._aims_by_trigger = side, False

    def _aim(self, frame: InputFrame, hands: Sequence[Hand]) -> None:
        side = self._aiming
        given = None if side is None else (frame.left, frame.right)[side]
        if side is None or given is None:
            self.arc = self._aiming = None
        elif hands[side].was_just_pulled if self._aims_by_trigger else self._is_centred[side]:
            # To where the arc last showed, since letting a stick go jogs the hand.
            if self.arc and self.arc.landing:
                self._walker.jump(self.arc.landing)
                self.used.add(Skill.TELEPORT)
            self.arc = self._aiming = None
        elif given.pose_state is PoseState.UNKNOWN:
            self.arc = self.arc if hands[side].untracked_for <= LONGEST_GAP else None
        elif not (self.arc and 0 < hands[side].tracked_for < _REACTION):
            self.arc = arc_from(
                self._walker.spot.place(given.pose), self._walker.layout, self._walker
            )

    def _move_the_world(self, left: HandInput | None, right: HandInput | None) -> None:
        """While both grips are held, the point between the hands stays where it is in the bar."""
        before, self._handhold = self._handhold, None
        least = _CENTRED if self.moves_the_world else _PUSHED
        self.moves_the_world = bool(left and right and min(left.grip, right.grip) > least)
        if not (left and right and self.moves_the_world):
            return
        if not (left.pose_state is right.pose_state is PoseState.TRACKED):
            return  # a world that drifts and leaps is sickening, so it waits
        a, b = (left.palm or left.pose).position, (right.palm or right.pose).position
        middle, bearing = self._handhold = a.toward(b, 0.5), math.atan2(b.y - a.y, b.x - a.x)
        if before is None:
            return
        walker = self._walker
        held = walker.spot.position + walker.spot.rotation.apply(before[0])
        if math.dist(a.plan, b.plan) > 0.1:  # hands that are together have no bearing
            walker.turn(before[1] - bearing)
        walker.slide(held - walker.spot.position - walker.spot.rotation.apply(middle))
        limits = RANGES["table_raise"]
        self.table_raise = min(
            limits.most, max(limits.least, self.table_raise + middle.z - before[0].z)
        )
        self.used.add(Skill.MOVE_THE_WORLD)
