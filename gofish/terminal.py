"""A game at a terminal: what is shown, what is asked, and the cover between people's turns."""

import json
import os
from collections.abc import Iterator
from random import Random
from typing import TextIO

from gofish.computer import ask_from_memory
from gofish.errors import GoFishError
from gofish.game import Game
from gofish.messages import Request
from gofish.movements import DECK
from gofish.talk import counted, result, sentence, set_name
from gofish.typed import example, read_request
from gofish.validator import RequestError
from gofish.view import Round, View

LONGEST_LINE = 200  # characters
CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the screen and what has scrolled off it
_LEAVING = {"quit", "exit"}  # not "q", which is queens
_HELP = {"", "?", "help"}


class Terminal:
    """People sit in the first seats. The computer has the rest."""

    def __init__(
        self, game: Game, people: int, keyboard: TextIO, screen: TextIO, records: TextIO | None
    ) -> None:
        """Given `records`, it writes JSON Lines there, and words only if a person is playing."""
        self._game, self._people = game, people
        self._keyboard, self._screen, self._records = keyboard, screen, records
        # A script that pipes in every seat's requests has nobody to hide them from.
        self._has_cover = people > 1 and keyboard.isatty()
        self._looking: int | None = 0 if people == 1 else None  # the seat that is "you"
        self._rounds_seen = [0] * people

    def play(self, random: Random) -> None:
        """To the end of the game; `EOFError` if the people leave first."""
        game = self._game
        self._say(f"Go Fish, for {set_name(game.books)}s: {', '.join(game.names)}.")
        while (seat := game.turn) is not None:
            if seat < self._people:
                self._hand_over(seat)
                request = self._ask(game.view(seat))
            else:
                request = ask_from_memory(game.view(seat), random)
            self._record(game.play(request).to_json())
            self._say(*self._told(game.view(seat).rounds[-1]), *self._own_draws())
        self._record(json.dumps({"winners": game.winners, "sets": game.sets}))
        scores = ", ".join(f"{name}: {count}" for name, count in game.sets.items())
        self._say("", scores, result(game.winners, max(game.sets.values()), game.books))

    def _hand_over(self, seat: int) -> None:
        last, self._looking = self._looking, seat
        if last == seat or not self._has_cover:
            return
        view = self._game.view(seat)
        if last is not None:
            self._read(f"{view.names[last]}, press Enter to hide your cards. ")
            self._rounds_seen[last] = len(view.rounds)
            self._screen.write("\n" * 200 if os.environ.get("TERM") == "dumb" else CLEAR)
        self._read(f"Pass to {view.name}. Press Enter when nobody else is looking. ")
        for played in view.rounds[self._rounds_seen[seat] :]:
            self._say(*self._told(played))

    def _ask(self, view: View) -> Request:
        self._say("", *_table(view))
        while True:
            try:
                line = self._read(f"{view.name}, ask for: ")
                if line.casefold() in _HELP:
                    self._say(f'Type a rank and a name or seat, as in {example(view)}, or "quit".')
                    continue
                if len(line) > LONGEST_LINE:
                    raise GoFishError("that line is too long")
                request = read_request(line, view)
                if refusal := self._game.validate(request):
                    raise RequestError(refusal)
            except GoFishError as error:
                self._say(f"Sorry, {error}.")
            else:
                return request

    def _told(self, played: Round) -> Iterator[str]:
        names, kind = self._game.names, set_name(self._game.books)
        listener = None if self._looking is None else names[self._looking]
        yield sentence(played.response, listener)
        fisher = names.index(played.response.fisher)
        for seat in (fisher, names.index(played.response.target)):
            actions = [f"laid down a {kind} of {rank.plural}" for rank in played.laid[seat]]
            if played.drawn[seat]:
                # After a catch, the fisher draws only because a set has emptied the hand.
                after_a_set = seat == fisher and played.response.had_card
                actions.insert(int(after_a_set), f"drew {counted(played.drawn[seat], 'card')}")
            if seat == fisher and played.passed > 1:
                actions.insert(0, f"got {played.passed} {played.response.card.plural}")
            if actions:
                yield f"  {'You' if seat == self._looking else names[seat]} {', '.join(actions)}."

    def _own_draws(self) -> Iterator[str]:
        """Only while that player has the terminal to themselves."""
        for move in self._game.movements:
            if move.source == DECK and move.destination.seat == self._looking:
                yield f"  From the deck: {', '.join(card.name for card in move.cards)}."

    def _read(self, prompt: str) -> str:
        print(prompt, end="", file=self._screen, flush=True)
        line = rest = self._keyboard.readline(LONGEST_LINE + 1)
        while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
            rest = self._keyboard.readline(LONGEST_LINE + 1)  # or it would be the next answer
        if not line or line.strip().casefold() in _LEAVING:
            raise EOFError
        if not self._keyboard.isatty():
            print(file=self._screen)  # nothing has echoed the end of the line
        return line.removesuffix("\n") if len(line) > LONGEST_LINE else line.strip()

    def _say(self, *lines: str) -> None:
        if self._people or not self._records:
            print(*lines, sep="\n", file=self._screen, flush=True)

    def _record(self, line: str) -> None:
        if self._records:
            print(line, file=self._records, flush=True)


def _table(view: View) -> Iterator[str]:
    for seat, name in enumerate(view.names):
        ranks = " ".join(cards[0].rank.code for cards in view.piles[seat])
        sets = counted(len(view.piles[seat]), set_name(view.books)) + (ranks and f" ({ranks})")
        yield f"#{seat + 1} {name}: {counted(view.hand_sizes[seat], 'card')}, {sets}"
    yield f"Deck: {counted(view.deck_size, 'card')}"
    yield f"Your hand: {' '.join(card.code for card in view.hand)}"
