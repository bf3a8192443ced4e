"""Plays the game as a person in a headset does: through input frames alone."""

import math

from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import (
    ButtonNames,
    Command,
    HandInput,
    InputFrame,
    PoseState,
    Tracking,
)
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.model.stick import GRIP_TO_TIP, at_contact
from tests.support.game import new_game
from tests.support.player import Onlooker, button

LEFT, RIGHT = 0, 1
FULL = ButtonNames(stick="Stick", grip="Grip", primary="A", menu="B")
SKYWARD = Rotation.facing(0.0, pitch=math.pi / 2)


class Wearer(Onlooker):
    """They stand off the middle of their real room, turned away from its front."""

    def __init__(
        self, scene="", height=1.7, tracking=Tracking.FLOOR, names=FULL, game=None, **settings
    ):
        self.game = game or new_game(scene, **settings)
        self.tracking = tracking
        self.head = Pose(Vec3(0.6, -0.4, height), Rotation.facing(1.0))
        poses = (self.head.place(Pose(Vec3(0.3, y, -0.5), SKYWARD)) for y in (0.2, -0.2))
        self.hands = [HandInput(pose, palm=pose, names=names) for pose in poses]
        self.lost = set()
        """The controllers that are off."""
        self.states = [PoseState.TRACKED, PoseState.TRACKED]
        self.events, self.pulses = [], []
        self.frame()

    def frame(self, *commands, seconds=1 / 90, is_paused=False, talks=False):
        hands = (None if side in self.lost else self._as_seen(side) for side in (LEFT, RIGHT))
        more = {"commands": frozenset(commands), "tracking": self.tracking, "is_paused": is_paused}
        self.game.update(InputFrame(seconds, self.head, *hands, **more, is_talk_held=talks))
        self.events += self.game.bar.state.events
        self.pulses += [
            (side, hand.pulse) for side, hand in enumerate(self.game.player.hands) if hand.pulse
        ]

    def _as_seen(self, side):
        hand = self.hands[side]._replace(pose_state=self.states[side])
        if hand.pose_state is PoseState.UNKNOWN:
            return hand._replace(pose=Pose(), palm=None, velocity=None)
        return hand

    def wait(self, seconds):
        for _ in range(round(seconds * 90)):
            self.frame()

    def set(self, side, seconds=1 / 90, **changes):
        if "pose" in changes:
            changes["palm"] = changes["pose"]
        self.hands[side] = self.hands[side]._replace(**changes)
        self.frame(seconds=seconds)

    def local(self, place):
        return self.game.player.walker.spot.inverse.place(Pose(Vec3(*place))).position

    def reach(self, side, place, **changes):
        self.set(side, pose=Pose(self.local(place), SKYWARD), **changes)

    def point_at(self, side, place):
        self.set(side, pose=Pose.looking_at(self.local(place), self.hands[side].pose.position))

    def look_at(self, place):
        self.head = Pose.looking_at(self.local(place), self.head.position)
        self.frame()

    def aim_arc(self, side, heading, pitch):
        """`heading` is in the bar, and both are in degrees."""
        turn = math.radians(heading) - self.game.player.walker.spot.heading
        at = self.head.position - Vec3(z=0.5)
        self.set(side, pose=Pose(at, Rotation.facing(turn, math.radians(pitch))), stick=(1.0, 0.0))

    def grab(self, side, name):
        self.reach(side, self.ball(name) + Vec3(z=0.04))
        self.set(side, trigger=1.0)
        assert Ball(str(name)) in self.held

    def press(self, *path, row=None, side=RIGHT):
        if not self.game.menu.panel:
            self.frame(Command.MENU)
        for words in path:
            self.point_at(side, button(self.game, words, row if words is path[-1] else None))
            self.set(side, trigger=1.0)
            self.set(side, trigger=0.0)

    def squeeze(self, side):
        self.set(side, grip=1.0)
        self.set(side, grip=0.0)

    def line_up(self, strike, gap=0.1, seconds=1.0, ball=None):
        """Hold the cue, back hand right, so that its tip is `gap` short of that stroke."""
        match = self.game.match.state
        ball = Ball(ball or match.cue_ball)
        self.line = at_contact(strike, match.table.resting(ball, self.ball(ball).plan))
        self.gap = gap
        self.reach(LEFT, self.line.position - self.line.forward * 0.3)
        self.push(0.0)
        self.wait(seconds)

    def push(self, distance, seconds=1 / 90):
        """Have the back hand so far along the line from where it began."""
        place = self.line.position + self.line.forward * (distance - self.gap - GRIP_TO_TIP)
        pose = Pose(self.local(place), SKYWARD)
        self.hands[RIGHT] = self.hands[RIGHT]._replace(pose=pose, palm=pose)
        self.frame(seconds=seconds)
