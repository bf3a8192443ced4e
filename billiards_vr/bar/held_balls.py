"""Whose hand each lifted ball is in, and where they have carried it."""

from collections.abc import Collection, Mapping
from types import MappingProxyType

from billiards_vr.bar.members import Member
from billiards_vr.model.balls import Ball
from billiards_vr.model.space import Vec3


class HeldBalls:
    """Its mappings are replaced and never changed, so a state may keep them."""

    def __init__(self) -> None:
        self.holders: Mapping[Ball, Member] = MappingProxyType({})
        self.places: Mapping[Ball, Vec3] = {}

    def give(self, ball: Ball, member: Member) -> None:
        self.holders = MappingProxyType({**self.holders, ball: member})

    def move(self, ball: Ball, at: Vec3) -> None:
        self.places = {**self.places, ball: at}

    def keep_only(self, balls: Collection[Ball]) -> None:
        if any(ball not in balls for ball in self.holders):
            self.holders = MappingProxyType({b: m for b, m in self.holders.items() if b in balls})
            self.places = {ball: at for ball, at in self.places.items() if ball in balls}
