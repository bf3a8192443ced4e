"""Whose hand each lifted ball is in, and how they have carried it."""

from collections.abc import Collection, Mapping
from types import MappingProxyType

from billiards_vr.bar.members import Member
from billiards_vr.match.live import LiveMatch
from billiards_vr.model.balls import Ball
from billiards_vr.model.space import UNTURNED, Pose, Rotation, Vec3


class HeldBalls:
    """Its mappings are replaced and never changed, so a state may keep them."""

    def __init__(self) -> None:
        self.holders: Mapping[Ball, Member] = MappingProxyType({})
        self.places: Mapping[Ball, Vec3] = {}
        self.twists: Mapping[Ball, Rotation] = {}
        """How hands have turned each ball's markings. The physics knows nothing of it."""
        self._as_taken: dict[Ball, Rotation] = {}
        self._posed_for: object = None
        self._poses: Mapping[Ball, Pose] = {}

    def poses(self, live: LiveMatch, lifted: Vec3 | None) -> Mapping[Ball, Pose]:
        """Every ball that is seen. `lifted` is where the computer is carrying the cue ball."""
        state, carried, twists = live.match.state, self.places, self.twists
        if lifted:
            carried = {**carried, state.cue_ball: lifted}
        if not (state.is_at_rest and self._posed_for == (state, carried, twists)):
            poses = live.poses()
            poses.update(state.held)
            for ball in carried.keys() & poses.keys():
                poses[ball] = Pose(carried[ball], poses[ball].rotation)
            for ball in twists.keys() & poses.keys():
                poses[ball] = Pose(poses[ball].position, poses[ball].rotation.after(twists[ball]))
            self._posed_for, self._poses = (state, carried, twists), MappingProxyType(poses)
        return self._poses

    def give(self, ball: Ball, member: Member) -> None:
        self.holders = MappingProxyType({**self.holders, ball: member})
        self._as_taken[ball] = self.twists.get(ball, UNTURNED)

    def move(self, ball: Ball, at: Vec3, turn: Rotation, lifted: Rotation) -> None:
        """Carry a ball. `turn` is since it was picked up, when its rotation was `lifted`."""
        self.places = {**self.places, ball: at}
        if turn != UNTURNED or ball in self.twists:
            twist = lifted.inverse.after(turn).after(lifted).after(self._as_taken[ball])
            self.twists = {**self.twists, ball: twist.toward(twist, 0.0)}  # of length 1 again

    def keep_only(self, balls: Collection[Ball]) -> None:
        if self.holders and any(ball not in balls for ball in self.holders):
            self.holders = MappingProxyType({b: m for b, m in self.holders.items() if b in balls})
            self.places = {ball: at for ball, at in self.places.items() if ball in balls}

    def untwist(self) -> None:
        """Forget how hands turned the balls, which have been set out with their numbers up."""
        self.twists = {}
