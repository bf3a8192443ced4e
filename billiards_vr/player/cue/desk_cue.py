"""The cue as a mouse and keys work it: aiming, shooting, sliding the cue ball, and the camera."""

import math
from dataclasses import replace

from billiards_vr.bar.link import Link
from billiards_vr.model import lines
from billiards_vr.model.frames import AimInput, Command, InputFrame
from billiards_vr.model.moves import PickMove, PlaceMove, StrikeMove
from billiards_vr.model.space import Point, Pose, Rotation, Vec3
from billiards_vr.model.stick import at_contact, slid
from billiards_vr.player.ball_in_hand import slid_to, within_bounds
from billiards_vr.player.cue.camera import AimCamera
from billiards_vr.player.cue.desk import FULL_PULL, HARDEST, DeskAim
from billiards_vr.player.cue.mouse_stroke import MouseStroke
from billiards_vr.player.hand import Hand
from billiards_vr.player.messages import Remark, Tell
from billiards_vr.player.replay import Replay
from billiards_vr.rules.still_table import StillTable
from billiards_vr.storage.settings.values import Settings, Shooting

_RESTING_GAP, _LONGEST_DRAW = 0.015, 0.25
_FOLLOW_THROUGH, _FOLLOW_SECONDS = 0.06, 0.3
_STEADY_SECONDS = 0.6  # after a shot, for which the mouse is still finishing its stroke
_SLIDE_PER_PIXEL, _FINE_SLIDE_PER_PIXEL = 0.0015, 0.0002


def drawn_back(stroke: StrikeMove, position: StillTable, share: float) -> Pose:
    """The cue, at that share of its longest draw."""
    return slid(at_contact(stroke, position.cue_centre), -_RESTING_GAP - share * _LONGEST_DRAW)


class DeskCue:
    def __init__(self, link: Link, tell: Tell, head: Pose, figures: DeskAim) -> None:
        self.camera = AimCamera(head, link.state.match.table)
        self.sliding: Point | None = None
        """Where the mouse has the cue ball, until it is put down."""
        self.stroke: MouseStroke | None = None
        """While the button is held, for a player who strokes with the mouse."""
        self._link, self._tell, self._figures = link, tell, figures
        self._wanted: Point = (0.0, 0.0)  # where the mouse would have the ball
        self._hit: Pose | None = None
        self._since_the_hit = math.inf  # seconds

    @property
    def is_drawing(self) -> bool:
        return self.stroke is not None or self._figures.pull is not None

    def interrupt(self) -> None:
        self._figures.pull = self.stroke = self.sliding = None

    def pose(self, position: StillTable) -> Pose:
        figures = self._figures
        share = figures.speed / HARDEST if figures.is_drawn else 0.0
        share = self.stroke.drawn / FULL_PULL if self.stroke else share
        return drawn_back(figures.strike, position, share)

    def follow_through(self, seconds: float) -> Pose | None:
        since, self._since_the_hit = self._since_the_hit, self._since_the_hit + seconds
        if not self._hit or since > _FOLLOW_SECONDS:
            return None
        return slid(self._hit, _FOLLOW_THROUGH * min(1.0, 5 * since / _FOLLOW_SECONDS))

    def watch(self, given: AimInput, settings: Settings) -> None:
        """With no shot to aim, the mouse looks about and the wheel zooms."""
        if self._since_the_hit > _STEADY_SECONDS:
            self._look(given, settings)

    def work(
        self, frame: InputFrame, hand: Hand, position: StillTable, settings: Settings
    ) -> StrikeMove | None:
        """Aim, or slide the cue ball. Returns the stroke, in the frame in which it is played."""
        if frame.aim.is_sliding or self.sliding:
            self.camera.straighten()
            self._slide(frame.aim, position)
            return None
        strike = self._aim(frame, hand, settings)
        if strike:
            self._hit, self._since_the_hit = at_contact(strike, position.cue_centre), 0.0
            self.interrupt()
            self._figures.centre()
        return strike

    def move_the_camera(
        self, position: StillTable | None, replay: Replay | None, aim: float, seconds: float
    ) -> None:
        """`position` is None unless a shot is being lined up."""
        camera, state = self.camera, self._link.state
        if position:
            place = self.sliding or position.cue_place
            if camera.is_zoomed:
                balls = {**position.balls, position.cue_ball: place}
                met = lines.first_met(position.table, position.cue_ball, math.radians(aim), balls)
                camera.zoom_in_on(met[1] if met else None)
            centre = position.table.resting(position.cue_ball, place)
            camera.aim_along(aim, centre, position.balls, seconds)
        elif replay and replay.followed:
            camera.zoom_in_on(replay.followed_place.plan)
            camera.chase(aim, replay.followed_place, replay.followed, seconds)
        else:
            pose = (replay.poses if replay else state.balls).get(state.match.cue_ball)
            camera.zoom_in_on(pose.position.plan if pose else None)
            camera.stand_back(aim, seconds)

    def _look(self, given: AimInput, settings: Settings) -> None:
        right, down = (pixels * settings.mouse_sensitivity for pixels in given.mouse)
        self.camera.look(right, -down if settings.invert_y else down)
        self.camera.zoom(given.power)

    def _aim(self, frame: InputFrame, hand: Hand, settings: Settings) -> StrikeMove | None:
        figures, given = self._figures, frame.aim
        if given.is_looking and not self.is_drawing:
            self._look(given, settings)
            given = replace(given, mouse=(0.0, 0.0), power=0)
        elif not self.is_drawing:
            self.camera.straighten()
            if not given.is_fine:
                self.camera.tilt(-given.mouse[1] if settings.invert_y else given.mouse[1])
        if not self.stroke:
            figures.steer(given, frame.seconds, settings.mouse_sensitivity)
        elif speed := self.stroke.move(given.mouse[1], frame.seconds, settings.mouse_sensitivity):
            return replace(figures.strike, speed=speed)
        if hand.was_just_pulled and settings.shooting is Shooting.MOUSE_STROKE:
            self.stroke = MouseStroke()
        elif hand.was_just_pulled:
            figures.pull = 0.0
        elif self.is_drawing and not hand.is_pulled:
            if figures.is_drawn:
                return figures.strike
            self._tell(Remark.PUSH_THROUGH if self.stroke else Remark.PULL_BACK)
            self.interrupt()
        return figures.strike if Command.SHOOT in frame.commands else None

    def _slide(self, given: AimInput, position: StillTable) -> None:
        link = self._link
        if not given.is_sliding and self.sliding:
            place, self.sliding = self.sliding, None
            if place != position.cue_place and (refusal := link.submit(PlaceMove(place))):
                self._tell(refusal)
        elif refusal := link.would_refuse(PickMove(position.cue_ball)):
            self._tell(refusal)
        else:
            self._figures.pull = self.stroke = None
            ahead = math.radians(90.0 if self.camera.is_overhead else self._figures.aim)
            rate = _FINE_SLIDE_PER_PIXEL if given.is_fine else _SLIDE_PER_PIXEL
            way = Rotation.facing(ahead).apply(Vec3(-given.mouse[1], -given.mouse[0]) * rate)
            self.sliding = self._pushed(self.sliding or position.cue_place, way)

    def _pushed(self, place: Point, way: Vec3) -> Point:
        """Slide the ball. The mouse's own place passes through others, so it never sticks."""
        if not self.sliding:
            self._wanted = place
        if not way.length:
            return place
        match = self._link.state.match
        self._wanted = within_bounds(match, (Vec3(*self._wanted) + way).plan)
        return slid_to(match, self._wanted)
