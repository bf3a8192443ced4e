"""Choosing players in an online room, where a person's seat is taken under their own name."""

from collections.abc import Collection, Sequence

from billiards_vr.arcade.seats import Seat, Sitter


def people_in(seats: Sequence[Seat]) -> list[str]:
    return [seat.name for seat in seats if seat.sitter is Sitter.PERSON]


def with_only(seats: Sequence[Seat], names: Collection[str]) -> list[Seat]:
    """The seats with only these people in them, and each in at most one."""
    left, kept = set(names), list[Seat]()
    for seat in seats:
        if seat.sitter is not Sitter.PERSON:
            kept.append(seat)
        elif seat.name in left:
            left.remove(seat.name)
            kept.append(seat)
        else:
            kept.append(seat.model_copy(update={"sitter": Sitter.NOBODY}))
    return kept


def joined_by(seats: Sequence[Seat], name: str) -> list[Seat]:
    """The seats with that person in the first empty one, or else the computer's first."""
    sitters = [seat.sitter for seat in seats]
    free = [sitters.index(each) for each in (Sitter.NOBODY, Sitter.COMPUTER) if each in sitters]
    return moved_to(seats, name, free[0]) if free and name not in people_in(seats) else [*seats]


def moved_to(seats: Sequence[Seat], name: str, number: int) -> list[Seat]:
    moved = with_only(seats, set(people_in(seats)) - {name})
    moved[number] = moved[number].model_copy(update={"name": name, "sitter": Sitter.PERSON})
    return moved
