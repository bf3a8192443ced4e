"""Choosing players in an online room, where a person's seat is taken under their own name."""

from collections.abc import Collection, Iterator, Sequence

from billiards_vr.arcade.seats import LETTERS, Seat, Sit, Sitter
from billiards_vr.model.panels import Box, Look, Widget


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


def claim_row(number: int, seat: Seat, row: Box, viewer: str) -> Iterator[Widget]:
    name_box, *boxes = row.columns((1.9, 1, 1, 1))
    words = "\u2013" if seat.sitter is Sitter.NOBODY else seat.label
    yield Widget(name_box, Look.WORDS, words, LETTERS)
    if seat.sitter is Sitter.PERSON and seat.name != viewer:
        yield Widget(boxes[0]._replace(right=row.right), Look.BOX, "Has this seat", LETTERS)
        return
    for sitter, box in zip(Sitter, boxes, strict=True):
        look = Look.CHOSEN if sitter is seat.sitter else Look.BUTTON
        words = "Me" if sitter is Sitter.PERSON else sitter.capitalize()
        yield Widget(box, look, words, LETTERS, Sit(number, sitter))
