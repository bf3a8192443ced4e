"""Who is in the bar, and who plays for which side."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from billiards_vr.model.figures import FigureLook
from billiards_vr.model.players import for_sides
from billiards_vr.storage.scenes.scene import Scene, name_of


class Member(NamedTuple):
    """Anyone who makes requests."""

    number: int
    name: str


class Guest(NamedTuple):
    """A person in a room that is online."""

    member: Member
    look: FigureLook
    is_host: bool = False
    is_away: bool = False
    """Their link has dropped, and their place is being held."""


COMPUTER = Member(-1, "the computer")
SCRIPT = Member(-2, "the scene")
"""It makes a scene's moves, and demonstrates a drill."""


def computers_sides(scene: Scene) -> list[int]:
    """The sides that bear the computer's name; if none does, every side but the first."""
    if not scene.opponent:
        return []
    sides, names = range(2, scene.rules.sides + 1), for_sides(scene.players, scene.rules.sides)
    return [side for side in sides if names[side - 1] == name_of(scene.opponent)] or list(sides)


@dataclass(frozen=True)
class Seating:
    """A side belongs to the first person who plays for it while others are in the bar.

    Someone who is alone claims nothing, and plays for every side that is free.
    """

    people: tuple[Member, ...] = ()
    sides: tuple[Member | None, ...] = ()
    """Each side's player, if anyone has claimed it. In doubles, the one who plays next."""
    partners: tuple[Member | None, ...] = ()
    """In doubles, the other of each pair. They change places after each turn at the table."""
    waiting: tuple[Member, ...] = ()
    """The list of those who are to play the winner."""

    def for_a_new_game(self, scene: Scene) -> "Seating":
        sides = range(1, scene.rules.sides + 1)
        taken = (COMPUTER if side in computers_sides(scene) else None for side in sides)
        return replace(self, sides=tuple(taken), partners=(None,) * len(sides))

    def joined_by(self, member: Member) -> "Seating":
        return replace(self, people=(*self.people, member))

    def left_by(self, member: Member) -> "Seating":
        return replace(self.standing(member), people=_without(self.people, member))

    def claimed_by(self, member: Member, side: int) -> "Seating":
        """With that side theirs, if it is free and they are not alone in the bar."""
        is_open = self.sides and not self.sides[side - 1]
        has_company = member in self.people and len(self.people) > 1
        return self.seated(member, side) if is_open and has_company else self

    def players_of(self, side: int) -> tuple[Member, ...]:
        """A side's players, with the next to play first."""
        return tuple(filter(None, (self.sides[side - 1], *self.partners[side - 1 : side])))

    def side_of(self, member: Member) -> int | None:
        for owners in (self.sides, self.partners):
            if member in owners:
                return owners.index(member) + 1
        return None

    def has_a_seat_at(self, side: int) -> bool:
        """Whether a person may join a side. The computer gives one up only if it has two."""
        players = self.players_of(side)
        return self.sides.count(COMPUTER) > 1 if COMPUTER in players else len(players) < 2

    def seated(self, member: Member, side: int) -> "Seating":
        others = self.standing(member)
        return others.with_players(side, (*_without(others.players_of(side), COMPUTER), member))

    def standing(self, member: Member) -> "Seating":
        """With that member out of their seat, and off the waiting list."""
        rest = replace(self, waiting=_without(self.waiting, member))
        if side := self.side_of(member):
            return rest.with_players(side, _without(self.players_of(side), member))
        return rest

    def with_players(self, side: int, players: tuple[Member, ...]) -> "Seating":
        sides, partners = list(self.sides), list(self.partners)
        sides[side - 1], partners[side - 1], *_ = (*players, None, None)
        return replace(self, sides=tuple(sides), partners=tuple(partners))

    def may_play(self, member: Member, side: int) -> bool:
        """Whether they may play for that side. In a game with no sides, every person may."""
        if self.sides and (owner := self.sides[side - 1]):
            return owner == member
        return member in self.people and (len(self.people) == 1 or not self.side_of(member))

    def side_against_the_computer(self, member: Member) -> int | None:
        """Their side, if the computer has every other."""
        sides = [side for side, owner in enumerate(self.sides, 1) if owner != COMPUTER]
        if len(sides) != 1:
            return None
        is_theirs = self.side_of(member) == sides[0] or self.may_play(member, sides[0])
        return sides[0] if is_theirs else None

    def is_an_onlooker(self, member: Member) -> bool:
        """Whether the match is other people's."""
        return not self.side_of(member) and any(owner in self.people for owner in self.sides)


def _without(members: tuple[Member, ...], member: Member) -> tuple[Member, ...]:
    return tuple(other for other in members if other != member)
