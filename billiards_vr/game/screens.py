"""The player at the wall screens: stepping up, pointing, swinging, and walking away."""

import math
from collections.abc import Hashable, Sequence

from billiards_vr.arcade.cards.screen import GoFishScreen
from billiards_vr.arcade.screen import SCREEN, Ask, Screen
from billiards_vr.arcade.seats import NameSeat
from billiards_vr.arcade.tenpin.screen import BowlingScreen
from billiards_vr.game.hand import Hand
from billiards_vr.game.jumps import LONGEST_GAP
from billiards_vr.game.notices import A_WHILE, News
from billiards_vr.game.pointing import Pointing
from billiards_vr.game.trail import Trail
from billiards_vr.game.walking import Walker
from billiards_vr.model.frames import HandInput, InputFrame, PoseState, Pulse
from billiards_vr.model.panels import Mount
from billiards_vr.model.space import ZERO, Pose, Rotation, Vec3
from billiards_vr.model.viewpoint import USUAL_SPREAD, Viewpoint
from billiards_vr.storage.layout import SCREEN_EDGE, SCREEN_RECESS, Furniture, FurnitureKind, Layout
from billiards_vr.storage.saves import SaveStore

REACH = 3.3
"""From farther than this, a screen cannot be stepped up to."""

# In a headset, in metres from the screen
_STANCE, _NEAR_ENOUGH, _WALKED_AWAY = 1.6, 2.0, 2.5
_CAMERA_DISTANCE, _CAMERA_DROP, _CAMERA_MARGIN = 1.5, 0.035, 0.04  # the drop is for the hints
_GLIDE_SECONDS = 0.3
_LONGEST_INFERRED = 0.5  # seconds, after which a pose's drift might pass for a swing


class Screens:
    def __init__(
        self,
        walker: Walker,
        layout: Layout,
        news: News,
        saves: SaveStore | None,
        names: Sequence[str],
        seed: int,
    ) -> None:
        self.bowling, self.go_fish = BowlingScreen(names, seed), GoFishScreen(names, seed)
        self.mounts: dict[Screen, Mount] = {
            self.bowling: _mount(layout.the(FurnitureKind.BOWLING_SCREEN)),
            self.go_fish: _mount(layout.the(FurnitureKind.GO_FISH_SCREEN)),
        }
        self.attended: Screen | None = None
        self.pointing = Pointing()
        self.offered: list[tuple[Screen, float] | None] = [None, None]
        """Another screen that each hand points at, and how far off it is."""
        self._walker, self._news, self._saves = walker, news, saves
        self._held: tuple[Hashable, int] | None = None  # a button, and the hand that pressed it
        self._swinging: int | None = None  # which hand
        self._trail = Trail()
        self._last_swung: HandInput | None = None
        self._glided: float | None = None  # seconds; a headset has no camera to glide
        self._saved = dict.fromkeys(self.mounts, 0)
        for screen in self.mounts if saves else ():
            assert saves is not None
            saves.open_screen_game(screen.name, screen.resume)

    @property
    def camera(self) -> Viewpoint | None:
        """The desktop's, which fills the window with the screen."""
        if self.attended is None or self._glided is None:
            return None
        goal, head = square_on(self.mounts[self.attended]), self._walker.head
        share = math.sin(math.pi / 2 * min(1.0, self._glided / _GLIDE_SECONDS))
        position = head.position.toward(goal.eye.position, share)
        across, up = (a + (b - a) * share for a, b in zip(USUAL_SPREAD, goal.spread, strict=True))
        return Viewpoint(
            Pose(position, head.rotation.toward(goal.eye.rotation, share)), (across, up)
        )

    @property
    def within_reach(self) -> Screen | None:
        """The screen that a press would step up to."""
        return next((s for s, away in filter(None, self.offered) if away <= REACH), None)

    def place_of(self, screen: Screen) -> Vec3:
        return self.mounts[screen].pose.position

    def step_up(self, screen: Screen, in_headset: bool) -> None:
        self.leave()
        self.attended, self._glided = screen, None if in_headset else 0.0
        screen.attend(True, in_headset)
        self._news.tell("")
        if in_headset and self._distance(screen) > _NEAR_ENOUGH:
            pose = self.mounts[screen].pose
            self._walker.jump((pose.position - pose.forward * _STANCE).plan, pose.heading)

    def leave(self) -> None:
        if self.attended:
            self.attended.attend(False)
        self.attended, self.pointing, self.offered = None, Pointing(), [None, None]
        self.interrupt()

    def interrupt(self) -> None:
        """No drag or swing outlasts a jump, a pause or the menu."""
        self._held = self._swinging = None
        self.bowling.hold_the_ball(False)

    def advance(self, seconds: float) -> None:
        """`seconds` is 0 while the game is paused."""
        if self._glided is not None:
            self._glided += seconds
        for screen in self.mounts:
            screen.heard = []
            if seconds:
                screen.advance(seconds)

    def offer(self, hands: Sequence[Hand], are_free: bool, in_headset: bool) -> None:
        """Look for a screen that a hand points at, and step up to it at a press."""
        for side, hand in enumerate(hands):
            is_free = are_free and not (hand.hover or hand.carry or side == self._swinging)
            self.offered[side] = offer = self._pointed_at(hand) if is_free else None
            if offer and hand.was_just_pulled and offer[1] > REACH:
                self._news.tell(f"Go closer to play {offer[0].pastime}.")
            elif offer and hand.was_just_pulled:
                self.step_up(offer[0], in_headset)
                hand.pulse, hand.was_just_pulled = Pulse.GRAB, False

    def work(self, frame: InputFrame, hands: Sequence[Hand]) -> NameSeat | None:
        """Returns a seat whose name the player wants to type."""
        if not (screen := self.attended):
            return None
        if self._glided is None and self._distance(screen) > _WALKED_AWAY:
            self.leave()
            return None
        pointing = self.pointing
        if self._swinging is not None:
            self._swing(hands[self._swinging], frame.seconds)
            return None
        pressed = pointing.update(screen.face, self.mounts[screen], hands)
        screen.read_keys(frame)
        if pressed and pressed[0] is Ask.LEAVE:
            self.leave()
        elif pressed and isinstance(pressed[0], NameSeat):
            return pressed[0]
        elif pressed:
            self._held = pressed
            screen.press(pressed[0], pointing.places[pressed[1]] or (0.0, 0.0))
        elif self._held and hands[self._held[1]].is_pulled:
            if place := pointing.places[self._held[1]]:
                screen.drag(self._held[0], place)
        else:
            self._held = None
            self._take_the_ball(hands)
        screen.hover([tile.action for tile in pointing.lit if tile])
        return None

    def save(self) -> None:
        for screen, revision in self._saved.items():
            if self._saves and screen.revision != revision:
                self._saved[screen] = screen.revision
                self._saves.keep_screen_game(screen.name, screen.saved())

    def _distance(self, screen: Screen) -> float:
        return math.dist(self._walker.head.position.plan, self.place_of(screen).plan)

    def _pointed_at(self, hand: Hand) -> tuple[Screen, float] | None:
        for screen, mount in self.mounts.items():
            if hand.input and screen is not self.attended:
                met = mount.meet(hand.input.pose)
                if met and SCREEN.contains(met[0]):
                    return screen, met[1]
        return None

    def _take_the_ball(self, hands: Sequence[Hand]) -> None:
        if self.attended is not self.bowling or not self.bowling.awaits_a_person:
            return
        for side, hand in enumerate(hands):
            if hand.was_just_pulled and hand.input and hand.input.palm:
                self._swinging, self.pointing, hand.pulse = side, Pointing(), Pulse.GRAB
                self._trail, self._last_swung = Trail(), hand.input
                self._trail.add(hand.input.palm.position, 0.0, hand.input)
                self.bowling.hold_the_ball(True)

    def _swing(self, hand: Hand, seconds: float) -> None:
        """A hand is often lost from sight at the back of a swing, and keeps the ball."""
        if given := hand.input:
            self._trail.add((given.palm or given.pose).position, seconds, given)
            self._last_swung = given
        else:
            self._trail.interrupt()
        if hand.is_pulled:
            return
        is_lost = hand.untracked_for > (_LONGEST_INFERRED if given else LONGEST_GAP)
        if self._last_swung and not is_lost and self._bowl(self._last_swung):
            hand.pulse = Pulse.SOFT_HIT
        elif hand.tracked_for < LONGEST_GAP:
            self._news.tell("The headset lost your hand. Swing again, where it can see.", A_WHILE)
        else:
            self._news.tell("Let go while your hand swings toward the screen.")
        self.interrupt()

    def _bowl(self, given: HandInput) -> bool:
        to_screen, trail = self.mounts[self.bowling].pose.inverse.rotation.apply, self._trail
        velocity, spin = (given.velocity, given.spin) if trail.is_measured_truly else (None, ZERO)
        if velocity is None or given.pose_state is not PoseState.TRACKED:
            velocity = trail.velocity
        return self.bowling.swing(to_screen(velocity), to_screen(spin))


def square_on(mount: Mount) -> Viewpoint:
    eye = mount.pose.place(Pose(Vec3(-_CAMERA_DISTANCE, 0.0, -_CAMERA_DROP)))
    across = SCREEN.right * mount.width + _CAMERA_MARGIN
    up = SCREEN.top * mount.width + _CAMERA_MARGIN + _CAMERA_DROP
    return Viewpoint(eye, (across / _CAMERA_DISTANCE, up / _CAMERA_DISTANCE))


def _mount(case: Furniture) -> Mount:
    depth, width, height = case.size
    glass = Pose(Vec3(depth / 2 - SCREEN_RECESS, 0.0, height / 2), Rotation.facing(math.pi))
    return Mount(case.pose.place(glass), width - 2 * SCREEN_EDGE)
