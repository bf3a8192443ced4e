"""The player at the wall screens: stepping up, pointing, swinging, and walking away."""

import math
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache

from billiards_vr.arcade.cards.labels import PickCard
from billiards_vr.arcade.cards.screen import GoFishScreen
from billiards_vr.arcade.screen import SCREEN, ScreenButton
from billiards_vr.arcade.seats import NameSeat
from billiards_vr.arcade.tenpin.camera import is_at_the_ball
from billiards_vr.arcade.tenpin.controls import LaneButton
from billiards_vr.arcade.tenpin.screen import BowlingScreen
from billiards_vr.bar.link import Link
from billiards_vr.bar.requests import (
    Drag,
    HoldTheBowlingBall,
    Hover,
    Press,
    PressKeys,
    StepBack,
    StepUp,
    Swing,
)
from billiards_vr.bar.state import BarState, ScreenState
from billiards_vr.model.frames import Command, HandInput, InputFrame, PoseState, Pulse
from billiards_vr.model.layout import SCREEN_EDGE, SCREEN_RECESS, Furniture, FurnitureKind, Layout
from billiards_vr.model.moves import MAX_SPEED, MAX_SPIN
from billiards_vr.model.panels import Mount
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.model.space import ZERO, Point, Pose, Rotation, Vec3
from billiards_vr.model.viewpoint import Viewpoint, spread_for
from billiards_vr.player.hand import Hand
from billiards_vr.player.messages import Remark, Tell, TooFarAway
from billiards_vr.player.motion import HandMotion
from billiards_vr.player.mouse_throw import MouseThrow
from billiards_vr.player.pointing import Pointing
from billiards_vr.player.tracking_faults import LONGEST_GAP
from billiards_vr.player.walking import Walker

REACH = 3.3
"""From farther than this, a screen cannot be stepped up to."""

# In a headset, in metres from the screen
_STANCE, _NEAR_ENOUGH, _WALKED_AWAY = 1.6, 2.0, 2.5
_CAMERA_DISTANCE, _CAMERA_DROP, _CAMERA_MARGIN = 1.5, 0.035, 0.04  # the drop is for the hints
_GLIDE_SECONDS = 0.3
_LONGEST_INFERRED = 0.5  # seconds, after which a pose's drift might pass for a swing


_CASES = {
    BowlingScreen.name: FurnitureKind.BOWLING_SCREEN,
    GoFishScreen.name: FurnitureKind.GO_FISH_SCREEN,
}


class ScreenControls:
    def __init__(self, link: Link, walker: Walker, tell: Tell) -> None:
        self.pointing = Pointing()
        self.offered: list[tuple[ScreenState, float] | None] = [None, None]
        """Another screen that each hand points at, and how far off it is."""
        self._link, self._walker, self._tell = link, walker, tell
        self._dragging: int | None = None  # which hand
        self._swinging: int | None = None
        self._throw: MouseThrow | None = None
        self._hovered: tuple[Hashable, ...] = ()
        self._left: str | None = None  # a screen, until a room has heard that it was left
        self._motion = HandMotion()
        self._last_swung: HandInput | None = None
        self._glided: float | None = None  # seconds; a headset has no camera to glide

    @property
    def attended(self) -> ScreenState | None:
        """The screen that the player has stepped up to, if any."""
        return self.attended_in(self._link.state)

    def attended_in(self, state: BarState) -> ScreenState | None:
        """`attended`, for a caller who already has the bar's state."""
        screen = state.screen_of(self._link.member)
        return None if screen and screen.name == self._left else screen

    @property
    def mounts(self) -> Mapping[str, Mount]:
        return screen_mounts(self._walker.layout)

    def camera(self, field_of_view: float) -> Viewpoint | None:
        """The desktop's camera at a screen, which fills the window with it."""
        if self._glided is None or not (screen := self.attended):
            return None
        goal, head = square_on(self.mounts[screen.name]), self._walker.head
        share = math.sin(math.pi / 2 * min(1.0, self._glided / _GLIDE_SECONDS))
        position = head.position.toward(goal.eye.position, share)
        spreads = zip(spread_for(field_of_view), goal.spread, strict=True)
        across, up = (a + (b - a) * share for a, b in spreads)
        return Viewpoint(
            Pose(position, head.rotation.toward(goal.eye.rotation, share)), (across, up)
        )

    @property
    def within_reach(self) -> ScreenState | None:
        """The screen that a press would step up to."""
        return next((s for s, away in filter(None, self.offered) if away <= REACH), None)

    def step_up(self, name: str, in_headset: bool) -> None:
        self.leave()
        self._link.submit(StepUp(name, in_headset))
        self._left = None if self._left == name else self._left
        self._glided = None if in_headset else 0.0
        self._tell(Remark.NOTHING)
        if in_headset and self._distance(name) > _NEAR_ENOUGH:
            self.stand_before(name)

    def stand_before(self, name: str) -> None:
        pose = self.mounts[name].pose
        self._walker.jump((pose.position - pose.forward * _STANCE).plan, pose.heading)

    def leave(self) -> None:
        self.interrupt()
        if screen := self.attended:
            self._link.submit(StepBack())
            self._left = screen.name if self.attended else None
        self.pointing, self.offered, self._hovered = Pointing(), [None, None], ()

    def interrupt(self) -> None:
        """End any drag or swing, for a jump, a pause or the menu."""
        if self._swinging is not None:
            self._link.submit(HoldTheBowlingBall(False))
        self._dragging = self._swinging = self._throw = None

    def glide(self, seconds: float) -> None:
        if self._glided is not None:
            self._glided += seconds

    def offer(
        self, hands: Sequence[Hand], attended: ScreenState | None, are_free: bool, in_headset: bool
    ) -> bool:
        """Look for a screen that a hand points at. Returns whether a press stepped up to it."""
        has_stepped_up = False
        for side, hand in enumerate(hands):
            is_free = are_free and not (hand.hover or hand.carry or side == self._swinging)
            offer = self._pointed_at(hand.input.pose, attended) if is_free and hand.input else None
            self.offered[side] = offer
            if offer and hand.was_just_pulled and offer[1] > REACH:
                self._tell(TooFarAway(offer[0]))
            elif offer and hand.was_just_pulled:
                self.step_up(offer[0].name, in_headset)
                hand.pulse, hand.was_just_pulled = Pulse.GRAB, False
                attended, has_stepped_up = self.attended, True
        return has_stepped_up

    def work(self, frame: InputFrame, hands: Sequence[Hand]) -> NameSeat | None:
        """Work the attended screen. Returns a seat whose name the player wants to type."""
        if not (screen := self.attended):
            return None
        if self._glided is None and self._distance(screen.name) > _WALKED_AWAY:
            self.leave()
            return None
        if self._swinging is not None:
            self._swing(hands[self._swinging], screen, frame.seconds)
            return None
        link, pointing = self._link, self.pointing
        pressed = pointing.update(screen.form, self.mounts[screen.name], hands)
        aim, is_shot = frame.aim, bool(frame.commands) and Command.SHOOT in frame.commands
        if is_shot or aim.nudges or aim.power or any(aim.tip):
            link.submit(PressKeys(aim, is_shot))
        if pressed and pressed[0] is ScreenButton.LEAVE:
            self.leave()
            return None
        if pressed and isinstance(pressed[0], NameSeat):
            return pressed[0]
        if pressed:
            button, self._dragging = pressed
            start = pointing.places[self._dragging] or (0.0, 0.0)
            link.submit(Press(button, start))
            is_the_ball = button is LaneButton.LANE and is_at_the_ball(start)
            self._throw = MouseThrow(start) if is_the_ball else None
        elif self._throw and self._dragging is not None:
            self._push(self._throw, pointing.places[self._dragging], hands[self._dragging], frame)
        elif self._dragging is not None and hands[self._dragging].is_pulled:
            if place := pointing.places[self._dragging]:
                link.submit(Drag(place))
        else:
            self._dragging = None
            self._take_the_ball(hands)
        hovered: tuple[Hashable, ...] = ()
        for widget in pointing.lit:
            if widget and isinstance(widget.action, PickCard):  # only they rise
                hovered += (widget.action,)
        if hovered != self._hovered:
            self._hovered = hovered
            link.submit(Hover(hovered))
        return None

    def _distance(self, name: str) -> float:
        return math.dist(self._walker.head.position.plan, self.mounts[name].pose.position.plan)

    def _pointed_at(
        self, line: Pose, attended: ScreenState | None
    ) -> tuple[ScreenState, float] | None:
        for name, mount in screen_mounts(self._walker.layout).items():
            met = None if attended and attended.name == name else mount.meet(line)
            if met and SCREEN.contains(met[0]):
                return next(((s, met[1]) for s in self._link.state.screens if s.name == name), None)
        return None

    def _push(self, throw: MouseThrow, place: Point | None, hand: Hand, frame: InputFrame) -> None:
        """Follow a throw with the mouse. A pointer that leaves the window has let go."""
        was_under_way = throw.is_under_way  # a click, and then a quick move away, is no throw
        throw.follow(place, frame.seconds)
        if place and hand.is_pulled:
            if not throw.is_under_way:
                self._link.submit(Drag(place))
            return
        self._dragging = self._throw = None
        if was_under_way:
            is_bowled = (swing := throw.swing()) and not self._link.submit(swing)
            self._tell(Remark.NOTHING if is_bowled else Remark.THROW_THE_BALL)

    def _take_the_ball(self, hands: Sequence[Hand]) -> None:
        for side, hand in enumerate(hands):
            given = hand.input if hand.was_just_pulled else None
            if given and given.palm and not self._link.submit(HoldTheBowlingBall(True)):
                self._swinging, self.pointing, hand.pulse = side, Pointing(), Pulse.GRAB
                self._motion, self._last_swung = HandMotion(), given
                self._motion.add(given.palm.position, 0.0, given)

    def _swing(self, hand: Hand, screen: ScreenState, seconds: float) -> None:
        """Follow a swing. The hand keeps the ball if it is lost from sight at the back."""
        if given := hand.input:
            self._motion.add((given.palm or given.pose).position, seconds, given)
            self._last_swung = given
        else:
            self._motion.interrupt()
        if hand.is_pulled:
            return
        is_lost = hand.untracked_for > (_LONGEST_INFERRED if given else LONGEST_GAP)
        refusal: Refusal | None = Refusal(Cause.NO_SWING)
        if self._last_swung and not is_lost:
            refusal = self._link.submit(self._release(self._last_swung, self.mounts[screen.name]))
        if refusal:
            self._tell(Remark.SWING_UNSEEN if hand.tracked_for < LONGEST_GAP else refusal)
        else:
            hand.pulse = Pulse.SOFT_HIT
        self.interrupt()

    def _release(self, given: HandInput, mount: Mount) -> Swing:
        to_screen, motion = mount.pose.inverse.rotation.apply, self._motion
        velocity, spin = (given.velocity, given.spin) if motion.is_measured_truly else (None, ZERO)
        if velocity is None or given.pose_state is not PoseState.TRACKED:
            velocity = motion.velocity
        return Swing(to_screen(velocity).limited(MAX_SPEED), to_screen(spin).limited(MAX_SPIN))


@lru_cache(maxsize=8)
def screen_mounts(layout: Layout) -> Mapping[str, Mount]:
    """By each screen's name."""
    return {name: _mount(layout.the(kind)) for name, kind in _CASES.items()}


def square_on(mount: Mount) -> Viewpoint:
    eye = mount.pose.place(Pose(Vec3(-_CAMERA_DISTANCE, 0.0, -_CAMERA_DROP)))
    across = SCREEN.right * mount.width + _CAMERA_MARGIN
    up = SCREEN.top * mount.width + _CAMERA_MARGIN + _CAMERA_DROP
    return Viewpoint(eye, (across / _CAMERA_DISTANCE, up / _CAMERA_DISTANCE))


def _mount(case: Furniture) -> Mount:
    depth, width, height = case.size
    glass = Pose(Vec3(depth / 2 - SCREEN_RECESS, 0.0, height / 2), Rotation.facing(math.pi))
    return Mount(case.pose.place(glass), width - 2 * SCREEN_EDGE)
