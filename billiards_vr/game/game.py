"""The whole game, with no display: input frames in, state out."""

from dataclasses import dataclass, replace

from billiards_vr.controls import EYE_HEIGHT, InputFrame
from billiards_vr.errors import SceneError
from billiards_vr.game.hand import Hand
from billiards_vr.game.notices import notice_for, result_lines
from billiards_vr.game.reach import ground_below
from billiards_vr.game.walking import Walker
from billiards_vr.match.live import LiveMatch
from billiards_vr.match.match import Match
from billiards_vr.scene.layout import Layout
from billiards_vr.space import UP, Pose, Vec3
from billiards_vr.table.balls import Ball
from billiards_vr.table.dimensions import BALL_RADIUS, HOLE_RADIUS, RAIL_HEIGHT
from billiards_vr.table.events import Event

_NOTICE_SECONDS = 3.5
_ERROR_SECONDS = 12.0


@dataclass(frozen=True)
class Marker:
    """A ring on the spot below a carried ball."""

    centre: Vec3
    radius: float


class Game:
    """It is handed its time, and reads no clock."""

    def __init__(self, match: Match, layout: Layout) -> None:
        self.match = match
        self.layout = layout
        self.time = 0.0
        self.walker = Walker(layout)
        self.head = self.walker.spot.place(Pose(UP * EYE_HEIGHT))
        self.hands = (Hand(match, layout), Hand(match, layout))
        """Left, then right."""
        self.events: list[Event] = []
        """Those of the last frame."""
        self._live = LiveMatch(match)
        self._notice, self._notice_ends = "", 0.0
        self.balls = self._ball_poses()
        """Every ball that can be seen, those in hand too."""

    @property
    def glowing(self) -> set[Ball]:
        """The balls that a hand is on."""
        balls = (hand.carry.ball if hand.carry else hand.hover for hand in self.hands)
        return {ball for ball in balls if ball}

    @property
    def markers(self) -> list[Marker]:
        return [
            Marker(Vec3(*carry.pocket.centre, RAIL_HEIGHT), HOLE_RADIUS * 1.15)
            if carry.pocket
            else Marker(ground_below(carry.position, self.layout), BALL_RADIUS * 1.2)
            for hand in self.hands
            if (carry := hand.carry)
        ]

    @property
    def notice(self) -> str:
        news = self._notice if self.time < self._notice_ends else ""
        return ". ".join(result_lines(self.match.scoreboard)) or news

    def update(self, frame: InputFrame) -> None:
        self.time += frame.seconds
        try:
            self._live.advance(frame.seconds)
        except SceneError as error:  # the player may have sunk a ball that the scene wanted
            self._announce(f"The scene stopped. {error}", _ERROR_SECONDS)
        self.walker.walk(frame.head, frame.walk, frame.seconds)
        self.head = self.walker.spot.place(frame.head)
        self._move_hands(frame)
        self.events = self.match.take_events()
        for event in self.events:
            if notice := notice_for(event, self.match.scoreboard):
                self._announce(notice, _NOTICE_SECONDS)

    def finish_scene(self) -> None:
        """Play the scene's moves out at once. Raises SceneError if one cannot be made."""
        self._live.finish_script()
        self.balls = self._ball_poses()

    def _move_hands(self, frame: InputFrame) -> None:
        self.balls = self._ball_poses()
        for hand, other, given in zip(
            self.hands, self.hands[::-1], (frame.left, frame.right), strict=True
        ):
            carried = hand.carry
            in_room = given and replace(given, pose=self.walker.spot.place(given.pose))
            hand.update(in_room, self.balls, frame.seconds)
            if hand.carry and other.carry and hand.carry.ball is other.carry.ball:
                other.carry = None  # passed from hand to hand
            if carried or hand.carry:
                self.balls = self._ball_poses()

    def _ball_poses(self) -> dict[Ball, Pose]:
        poses = self._live.poses() | self.match.held
        for hand in self.hands:
            if (carry := hand.carry) and carry.ball in self.match.held:
                poses[carry.ball] = Pose(carry.position, poses[carry.ball].rotation)
        return poses

    def _announce(self, notice: str, seconds: float) -> None:
        self._notice, self._notice_ends = notice, self.time + seconds
