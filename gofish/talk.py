"""The game in words: table talk, and a client's sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from gofish.cards import Rank
from gofish.messages import Response


@dataclass(frozen=True, slots=True)
class Client:
    """Words responses for the player of this name, or with none, for an onlooker."""

    name: str | None = None

    def read(self, text: str | bytes) -> str:
        return sentence(Response.from_json(text), self.name)


def question(rank: Rank) -> str:
    return f"Any {rank.plural}?"


def answer(response: Response) -> str:
    return "Here you are." if response.had_card else "Go fish!"


def sentence(response: Response, listener: str | None = None) -> str:
    fisher = "You" if response.fisher == listener else response.fisher
    target = "you" if response.target == listener else response.target
    reply = "handed them over." if response.had_card else 'said "Go fish!"'
    return f"{fisher} asked {target} for {response.card.plural}, and {target} {reply}"


def set_name(books: bool) -> str:
    return "book" if books else "pair"


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def result(winners: Sequence[str], sets: int, books: bool) -> str:
    """For a finished game, whose winners have so many sets each."""
    score = counted(sets, set_name(books))
    if len(winners) == 1:
        return f"{winners[0]} wins with {score}."
    return f"{listed(winners)} tie with {score} each."
