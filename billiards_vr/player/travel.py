"""Getting about in a headset: teleporting, turning, and fitting the world to the real room."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from billiards_vr.model.frames import HandInput, InputFrame, PoseState, Tracking
from billiards_vr.model.space import Point, Vec3
from billiards_vr.player.hand import Hand
from billiards_vr.player.stance import Stance
from billiards_vr.player.teleport import Arc, arc_from
from billiards_vr.player.tracking_faults import LONGEST_GAP
from billiards_vr.player.walking import Walker
from billiards_vr.storage.settings.values import RANGES, Settings, Skill

_PUSHED, _CENTRED = 0.65, 0.3  # of a stick, and likewise of a grip
_DEAD_ZONE = 0.15
_REACTION = 0.2  # seconds for which an arc stays as it was, when its hand is found again
_TURNING_SPEED = math.radians(100)  # a second, when it is smooth
_LONGEST_FRAME = 0.1  # seconds; a stall must not spin the player round
# A seated person's eyes are about 0.63 m above their thighs, and the back hand needs room there.
_SEATED_EYES, _LOWEST_SEATED_EYES = 0.45, 0.2  # above the cloth


class BridgeHand(NamedTuple):
    """The hand that makes the bridge, while the cue is up and the cue ball lies still."""

    side: int
    cue_ball: Point
    is_planted: bool
    """Then that hand's stick moves the tip."""


class Travel:
    def __init__(self, walker: Walker) -> None:
        self.arc: Arc | None = None
        self.used: set[Skill] = set()
        """The controls that were used in the last frame."""
        self.moves_the_world = False
        self.table_raise = 0.0
        """It follows the hands while they move the world, and the setting otherwise."""
        self.stance = Stance(walker)
        self._walker = walker
        self._resting_head = 0.0  # its height over the spot, when it was last measured
        self._aiming: int | None = None  # which hand
        self._aims_by_trigger = False
        self._is_centred = [True, True]
        self._handhold: tuple[Vec3, float] | None = None  # between the palms, and their bearing
        self._is_turning = [False, False]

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

    def snap_turn(self, degrees: float) -> None:
        self._walker.turn(math.radians(degrees))
        self._walker.jumps += 1

    def stop(self) -> None:
        self.arc = self._aiming = self._handhold = None
        self._is_centred, self.moves_the_world = [False, False], False
        self._is_turning = [False, False]

    def fit_height(self, tracking: Tracking, settings: Settings) -> None:
        if not self.moves_the_world:
            self.table_raise = settings.table_raise
        if tracking is Tracking.NONE:
            self._walker.lift(0.0)
        elif settings.seated:
            eyes = max(_LOWEST_SEATED_EYES, _SEATED_EYES - self.table_raise)
            self._walker.lift(self._walker.layout.table.height + eyes - self._resting_head)
        elif tracking is Tracking.HEAD:
            self._walker.lift(settings.eye_height - self._resting_head - self.table_raise)
        else:
            self._walker.lift(-self.table_raise)

    def update(
        self,
        frame: InputFrame,
        hands: Sequence[Hand],
        settings: Settings,
        bridge: BridgeHand | None,
        heeds_grips: bool,
    ) -> None:
        self.used = set()
        if self.moves_the_world or (frame.left and frame.left.grip > _PUSHED):
            self._move_the_world(frame.left if heeds_grips else None, frame.right)
        may_walk = settings.smooth_movement and frame.left and frame.right  # one stick must turn
        walking_side = int(settings.left_handed) if may_walk else None
        seconds = min(frame.seconds, _LONGEST_FRAME)
        for side, given in enumerate((frame.left, frame.right)):
            if given is None or (bridge and bridge.is_planted and side == bridge.side):
                self._is_centred[side] = self._is_turning[side] = False
            elif bridge and side == bridge.side and self._orbits(bridge, given, seconds, settings):
                self.used.add(Skill.ORBIT)
            elif side != walking_side:
                self._read_stick(side, given, seconds, settings)
            elif math.hypot(*given.stick) > _DEAD_ZONE:
                self._walker.walk(given.stick, frame.seconds)
                self.used.add(Skill.WALK)
        if self._aiming is not None or self.arc:
            self._aim(frame, hands)

    def _orbits(
        self, bridge: BridgeHand, given: HandInput, seconds: float, settings: Settings
    ) -> bool:
        """Whether the bridge hand's stick is pushed sideways, which circles a near cue ball."""
        (ahead, left), is_smooth = given.stick, settings.smooth_turning
        is_sideways = abs(left) > max(abs(ahead), _CENTRED) and self._aiming != bridge.side
        if not (is_sideways or self.stance.is_stepping) or not self.stance.is_near(bridge.cue_ball):
            return False
        is_pushed = is_sideways and (is_smooth or abs(left) > _PUSHED)
        self.stance.follow_the_stick(bridge.cue_ball, left * is_pushed, seconds, is_smooth)
        if is_pushed:
            self._is_centred[bridge.side] = False  # or rolling the thumb forward would teleport
        return is_sideways

    def _read_stick(self, side: int, given: HandInput, seconds: float, settings: Settings) -> None:
        """A stick does one thing each time that it leaves the centre."""
        ahead, left = given.stick
        if math.hypot(ahead, left) < _CENTRED:
            self._is_centred[side], self._is_turning[side] = True, False
        elif self._is_centred[side] and math.hypot(ahead, left) > _PUSHED:
            self._is_centred[side] = False
            if abs(left) > abs(ahead):
                self._is_turning[side] = settings.smooth_turning
                if not settings.smooth_turning:
                    self.snap_turn(math.copysign(settings.snap_turn, left))
                self.used.add(Skill.TURN)
            elif ahead > 0:
                self._aiming, self._aims_by_trigger = side, False
        if self._is_turning[side]:
            self._walker.turn(left * _TURNING_SPEED * seconds)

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
            walker = self._walker
            self.arc = arc_from(walker.spot.place_upright(given.pose), walker.layout, walker)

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
