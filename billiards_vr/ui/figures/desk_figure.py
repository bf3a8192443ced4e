"""The head and hands of a player at a desk, who has only a camera, a mouse and keys.

They stand and walk as the camera does. Once their cue is up, they go round the table and get down
on the shot as the computer's figure does.
"""

import math

from billiards_vr.bar.figure import floor, postures
from billiards_vr.bar.figure.postures import Posture
from billiards_vr.bar.figure.stances import Address, Lean, address_for, lean_to_reach
from billiards_vr.bar.figure.walk import Walk
from billiards_vr.model import hand_shapes
from billiards_vr.model.easing import eased, move_toward, smoothed_share
from billiards_vr.model.figures import Figure, FigureLook, Mood
from billiards_vr.model.hand_shapes import RIGHT, HandPose, HandShape
from billiards_vr.model.rails import backed_off
from billiards_vr.model.rotations import between, unit, with_x
from billiards_vr.model.skeleton import ARM, EYES, SHOULDER
from billiards_vr.model.space import UP, Point, Pose, Rotation, Vec3
from billiards_vr.player.player import Player

_BENDING, _RISING, _STAYING_DOWN = 0.45, 0.6, 0.7  # seconds; the last is after the stroke
_RETHINKING = 0.1  # seconds between stances, each of which costs about a millisecond
_SETTLING = 0.07  # seconds, by which the head and the free hand lag a change of stance
_SHUFFLE = 0.7  # a stance that is farther away is walked to
_ANOTHER_GOAL = 0.15
_LOOKING_ON = 0.6  # from the rail
_STEEPEST_GLANCE, _FARTHEST_GLANCE = 0.7, 0.9  # radians
_LONGEST_REACH, _LEANING_STEP = 0.95, 0.45  # in plan: to a ball, and to where it is reached from


class DeskFigure:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._at_the_table: _AtTheTable | None = None
        self._leaning, self._leant_head = 0.0, Pose()
        self._hand: HandPose | None = None

    def follow(self, look: FigureLook, seconds: float) -> Figure:
        if not self._player.cue.is_up:
            self._at_the_table = None
            return self._on_foot(look, seconds)
        self._leaning, self._hand = 0.0, None
        self._at_the_table = self._at_the_table or _AtTheTable(self._player)
        return self._at_the_table.follow(look, seconds)

    def _on_foot(self, look: FigureLook, seconds: float) -> Figure:
        """They lean over to hold a ball that is near, and point at one that is not."""
        player, table = self._player, self._player.link.state.match.table
        footing = _footing_of(player)
        pitch = math.asin(max(-1.0, min(1.0, player.head.forward.z)))
        head = footing.place(_upright_head(0.0, pitch))
        ball = next((hand.carry.position for hand in player.hands if hand.carry), None)
        place, lean = footing.position.plan, None
        if ball and math.dist(ball.plan, place) < _LONGEST_REACH and ball.z > 0:
            lean = lean_to_reach(table, ball.plan, (), place)
            lean = lean if math.dist(lean.place, place) < _LEANING_STEP else None
        if lean:
            share = smoothed_share(seconds, _SETTLING) if self._leaning else 1.0
            self._leant_head = between(self._leant_head, lean.head, share)
        self._leaning = move_toward(self._leaning, float(lean is not None), seconds / _BENDING)
        if self._leaning:
            head = between(head, self._leant_head, eased(self._leaning))
        hand = None
        if ball and lean:
            hand = _pinching(ball, lean.heading, RIGHT)
        elif ball:
            shoulder = footing.place(Pose(Vec3(0.0, -SHOULDER.y, SHOULDER.z))).position
            way = unit(ball - shoulder)
            hand = HandPose(Pose(shoulder + way * (0.9 * ARM), with_x(way, UP)), HandShape.POINT)
        self._hand = _settled(self._hand, hand, seconds)
        return Figure(look, head, (None, self._hand))


class _AtTheTable:
    def __init__(self, player: Player) -> None:
        self._player = player
        footing = _footing_of(player)
        self._walk = Walk(footing.position.plan, footing.heading)
        self._posture = self._from = postures.carrying(_upright_head(0.0, 0.0), RIGHT)
        self._progress, self._is_bent = 1.0, False
        self._address: Address | None = None
        self._lined_up_for: object = None
        self._cue: Pose | None = None
        self._since_the_stance = self._since_the_cue = math.inf  # seconds

    def follow(self, look: FigureLook, seconds: float) -> Figure:
        player, table = self._player, self._player.link.state.match.table
        self._line_up(seconds)
        address, sliding = self._address, player.cue.sliding
        lean = address.lean if address else None
        if sliding:
            lean = lean_to_reach(table, sliding, (), self._walk.place)
        holder = address.holder if address else self._posture.holder
        if holder != self._posture.holder:
            self._posture = self._posture._replace(holder=holder, free_hand=None)
            self._begin(is_bent=False)
        if address and not self._is_bent and self._is_shooting:  # there is no time left to walk
            self._walk = Walk(address.lean.place, address.lean.heading)
            self._begin(is_bent=True)
            self._progress = 1.0
        self._move(lean, seconds)
        footing = self._walk.footing(table.floor)
        wanted = self._wanted(lean, footing)
        if self._progress < 1 or not self._is_bent:
            self._progress += seconds / (_BENDING if self._is_bent else _RISING)
            wanted = postures.blended(self._from, wanted, self._progress)
        if self._progress >= 1:
            wanted = wanted._replace(
                head=between(self._posture.head, wanted.head, smoothed_share(seconds, _SETTLING)),
                free_hand=_settled(self._posture.free_hand, wanted.free_hand, seconds),
            )
        self._posture = postures.clear_of(table, wanted, footing)
        return self._posture.figure(footing, look, Mood.INTENT if self._is_bent else Mood.CALM)

    @property
    def _is_shooting(self) -> bool:
        cue = self._player.cue
        return bool(cue.mouse and cue.pose and (cue.mouse.is_drawing or not cue.address))

    def _line_up(self, seconds: float) -> None:
        cue, match = self._player.cue, self._player.link.state.match
        self._since_the_stance += seconds
        self._since_the_cue += seconds
        if cue.pose and not self._player.is_watching:
            self._cue, self._since_the_cue = cue.pose, 0.0
        if cue.sliding or self._since_the_cue > _STAYING_DOWN:
            self._address = self._lined_up_for = None
        elif (strike := cue.address) and match.cue_ball in match.places:
            place = match.places[match.cue_ball]
            wanted = strike.aim, strike.elevation, strike.side, strike.top, place
            if wanted != self._lined_up_for and self._since_the_stance > _RETHINKING:
                self._lined_up_for, self._since_the_stance = wanted, 0.0
                centre, balls = match.table.resting(match.cue_ball, place), match.places.values()
                self._address = address_for(
                    match.table, strike, centre, balls, (), self._walk.place
                )

    def _move(self, lean: Lean | None, seconds: float) -> None:
        walk, player = self._walk, self._player
        table, camera = player.link.state.match.table, player.cue.camera
        away = math.dist(walk.place, lean.place) if lean else math.inf
        turn = math.remainder(lean.heading - walk.heading, math.tau) if lean else 0.0
        may_bend = away < _SHUFFLE if self._is_bent else away < 0.25 and abs(turn) < 0.4
        if may_bend != self._is_bent:
            self._begin(may_bend)
        if lean and self._is_bent:
            share = smoothed_share(seconds, _SETTLING)
            place = Vec3(*walk.place).toward(Vec3(*lean.place), share).plan
            self._walk = Walk(place, walk.heading + turn * share)
            return
        if lean:
            goal, facing = lean.place, lean.heading
        else:
            goal = backed_off(table, camera.eye.plan if camera else walk.place, _LOOKING_ON)
            facing = math.atan2(-goal[1], -goal[0])
        if math.dist(goal, walk.goal) > _ANOTHER_GOAL or (lean and not walk.left):
            walk.set_off(floor.way_between(table, walk.place, goal, ()), facing)
        if self._progress > 0.5:  # once the back is off the table
            walk.advance(seconds)

    def _begin(self, is_bent: bool) -> None:
        self._is_bent, self._from, self._progress = is_bent, self._posture, 0.0

    def _wanted(self, lean: Lean | None, footing: Pose) -> Posture:
        player, holder, seen = self._player, self._posture.holder, footing.inverse
        if self._is_bent and self._address and self._cue:
            return postures.down_on(self._address, self._cue, footing)
        pose = player.balls.get(player.link.state.match.cue_ball)
        ball = pose.position if pose else Vec3()
        if self._is_bent and lean:
            hand = _pinching(seen.place(Pose(ball)).position, 0.0, 1 - holder)
            return postures.carrying(seen.place(lean.head), holder, hand)
        x, y, z = seen.place(Pose(ball)).position - EYES
        aside = max(-_FARTHEST_GLANCE, min(_FARTHEST_GLANCE, math.atan2(y, abs(x))))
        head = _upright_head(aside, 0.7 * math.atan2(z, math.hypot(x, y)))
        return postures.carrying(head, holder)


def _footing_of(player: Player) -> Pose:
    turn, level = Rotation.facing(player.head.heading), player.link.state.match.table.floor
    eyes: Point = player.head.position.plan
    return Pose(Vec3(*eyes, level) - turn.apply(Vec3(EYES.x)), turn)


def _upright_head(aside: float, pitch: float) -> Pose:
    pitch = max(-_STEEPEST_GLANCE, min(_STEEPEST_GLANCE, pitch))
    return postures.upright_head(Rotation.facing(aside, pitch))


def _pinching(ball: Vec3, heading: float, side: int) -> HandPose:
    """A hand that holds a ball from above."""
    way = Rotation.facing(heading).apply(unit(Vec3(1.0, 0.5 * side - 0.25, -0.5)))
    return HandPose(hand_shapes.holding_a_ball(ball, with_x(way, UP), side), HandShape.PINCH)


def _settled(was: HandPose | None, wanted: HandPose | None, seconds: float) -> HandPose | None:
    if not (was and wanted):
        return wanted
    return wanted._replace(
        wrist=between(was.wrist, wanted.wrist, smoothed_share(seconds, _SETTLING))
    )
