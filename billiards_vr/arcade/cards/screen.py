"""The Go Fish screen. It holds no rules: it sends requests, and acts out the responses."""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from billiards_vr.arcade.cards import labels
from billiards_vr.arcade.cards.card_table import (
    GLIDE_SECONDS,
    ON_SHOW,
    CardTable,
    Sprite,
    lifts_for,
)
from billiards_vr.arcade.cards.labels import CardButton, PickCard, PickPlayer
from billiards_vr.arcade.cards.seen import NoCards, SeenCards, layout_for, motion_for
from billiards_vr.arcade.screen import FinalScores, SavedScreen, Screen, banner
from billiards_vr.arcade.seats import Seat, Sitter, first_seats, names_of, taken
from billiards_vr.errors import SceneError
from billiards_vr.model.panels import Box, Look, Widget, Widgets
from billiards_vr.model.sounds import Sound
from billiards_vr.model.space import Point
from billiards_vr.storage.schema import validate
from gofish import Game, GoFishError, Rank, Request, ask_from_memory, talk
from gofish.movements import Cause, Movement
from gofish.snapshot import restore, snapshot

# In seconds
_THINKING, _OWN_QUESTION, _QUESTION, _ANSWER, _DEALING = 0.7, 0.7, 1.5, 0.9, 0.1
_MOVING = GLIDE_SECONDS + 0.35
_LAST_LOOK = 1.2  # at a hand that is about to be covered


class _SavedGame(SavedScreen):
    game: dict[str, Any]


class _Step(NamedTuple):
    seconds: float
    says: str = ""
    moves: Movement | None = None
    sound: Sound | None = None


class GoFishScreen(Screen):
    name, pastime, fewest_players = "go-fish", "Go Fish", 2

    def __init__(self, names: Sequence[str], seed: int) -> None:
        super().__init__(first_seats(names, Sitter.PERSON, Sitter.COMPUTER, Sitter.COMPUTER), seed)
        self.game: Game | None = None
        self.card_table: CardTable | None = None
        self.lines: list[str] = []
        """The last question, and its answer."""
        self._wants_books = False
        self._steps: deque[_Step] = deque()
        self._pause = 0.0  # what is left of the step
        self._up: int | None = None  # whose turn it is seen to be
        self._is_acting = False
        self._picked: Rank | None = None
        self._refusal = ""
        self._moves = 0
        self._last_move: Movement | None = None

    @property
    def has_begun(self) -> bool:
        return self.game is not None

    @property
    def is_finished(self) -> bool:
        return self.game is not None and self.game.is_finished

    @property
    def final_scores(self) -> FinalScores:
        assert self.game is not None
        return FinalScores("books" if self.game.books else "pairs", [*self.game.sets.values()])

    @property
    def is_still(self) -> bool:
        return not self._is_acting

    @property
    def is_idle(self) -> bool:
        return super().is_idle and not (self.card_table and self.card_table.is_moving)

    @property
    def awaits_a_person(self) -> bool:
        is_ready = self.is_attended and self.is_still and not self.draft
        return is_ready and self._up is not None and not self._is_computers(self._player_up)

    @property
    def is_covered(self) -> bool:
        is_shown = self.audience or (self.card_table and self.card_table.is_shown)
        return self.awaits_a_person and not is_shown

    @property
    def picture(self) -> tuple[Sprite, ...]:
        if self.draft:
            return ()
        return self.card_table.sprites if self.card_table else ON_SHOW

    @property
    def hints(self) -> tuple[str, ...]:
        if not self.awaits_a_person or self.is_covered:
            return ()
        return ("Click a player: ask",) if self._picked else ("Click a card, then a player",)

    def seen_by(self, viewer: str, hovered: Sequence[Hashable]) -> SeenCards | NoCards:
        if self.draft or not self.card_table:
            return NoCards.FELT if self.draft else NoCards.TITLE
        seat = self._seat_of(viewer)
        layout = layout_for(self.card_table, seat)
        motion = motion_for(self._last_move, seat) if self._last_move else None
        if not self.is_turn_of(viewer):  # two cards that rose together would be seen to match
            return SeenCards(layout, self._moves, motion)
        return SeenCards(layout, self._moves, motion, self._picked, _ranks(hovered))

    def attend(self, is_attended: bool) -> None:
        super().attend(is_attended)
        self._cover()

    def resume(self, tables: dict[str, Any], source: str) -> None:
        saved = validate(_SavedGame, tables, source)
        try:
            game = restore(saved.game)
        except GoFishError as error:
            raise SceneError(f"{source}: game: {error}") from None
        if len(game.names) != (seated := len(taken(saved.seats))):
            raise SceneError(f"{source}: seats: {seated} are taken, for {len(game.names)} players")
        self.seats = saved.seats
        self._lay_out(game)
        self._next_turn(game)

    def advance(self, seconds: float) -> None:
        if self.draft or not (self.game and self.card_table):
            return
        self.card_table.advance(seconds)
        if self._is_acting:
            self._pause -= seconds
            while self._pause <= 0 and self._steps:
                self._act(self._steps.popleft(), self.card_table)
            if self._pause <= 0:
                self._next_turn(self.game)
                self.new_sounds += [(Sound.WIN, 0.5)] if self.is_finished else []
        elif self._up is not None and not self.awaits_a_person and self._computer_may_play:
            self._steps.append(_Step(_THINKING))
            self._send(self.game, ask_from_memory(self.game.view(self._up), self._rng))

    def hover(self, actions: Sequence[Hashable]) -> None:
        if self.card_table:
            self.card_table.lift(lifts_for(_ranks(actions) if actions else (), self._picked))

    @property
    def _player_up(self) -> Seat:
        assert self._up is not None
        return self.players[self._up]

    def _seat_of(self, viewer: str) -> int | None:
        owners = map(self.audience.owner, self.players) if self.audience else ()
        return next((seat for seat, owner in enumerate(owners) if owner == viewer), None)

    @property
    def _people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.is_computer]

    @property
    def _is_shared(self) -> bool:
        """Whether several people look at the same picture."""
        return len(self._people) > 1 and not self.audience

    def _start(self) -> None:
        game = Game(names_of(self.players), books=self._wants_books, seed=self._rng.getrandbits(64))
        card_table = self._lay_out(game)
        for movement in reversed(game.movements):
            card_table.take_back(movement)
        card_table.settle()
        self._play_out(game)

    def _lay_out(self, game: Game) -> CardTable:
        self.game, self._wants_books = game, game.books
        position = game.position
        piles = [chain(*pile) for pile in position.piles]
        card_table = CardTable(position.deck, position.hands, piles, game.books, self._rng)
        self.card_table, self._moves, self._last_move = card_table, self._moves + 1, None
        self.lines, self._steps, self._up, self._pause = [], deque(), None, 0.0
        card_table.turn_to((self._people or [0])[0], is_shown=len(self._people) == 1)
        self._cover()
        return card_table

    def _press(self, action: Hashable, place: Point) -> None:
        game, card_table, self._refusal = self.game, self.card_table, ""
        if action in (CardButton.PAIRS, CardButton.BOOKS):
            self._wants_books = action is CardButton.BOOKS
        elif not (game and card_table and self.awaits_a_person):
            return
        elif action is CardButton.UNCOVER:
            card_table.turn_to(card_table.viewer, is_shown=True)
        elif isinstance(action, PickCard):
            self._picked = action.rank
            self.new_sounds.append((Sound.CARD, 0.12))
        elif isinstance(action, PickPlayer) and self._picked is None:
            self._refusal = "Pick one of your cards first"
        elif isinstance(action, PickPlayer) and self._picked and self._up is not None:
            request = game.view(self._up).request(self._picked, action.seat)
            if refusal := game.validate(request):
                self._refusal = refusal.capitalize()
            else:
                self._send(game, request)

    def _send(self, game: Game, request: Request) -> None:
        is_own = self.awaits_a_person and not self.audience  # online, others need time to read it
        response = game.play(request)
        question = f"{request.fisher} to {request.target}: {talk.question(request.card)}"
        answer = f"{request.target}: {talk.answer(response)}"
        self._steps += (
            _Step(_OWN_QUESTION if is_own else _QUESTION, question),
            _Step(_ANSWER, answer, sound=None if response.had_card else Sound.SPLASH),
        )
        self._play_out(game)
        if is_own and game.turn != self._up and self._is_shared:
            self._steps.append(_Step(_LAST_LOOK))
        self.revision += 1

    def _play_out(self, game: Game) -> None:
        for movement, after in zip_longest(game.movements, game.movements[1:]):
            is_brisk = after is not None and after.cause is Cause.DEAL
            sound = Sound.CHIME if movement.cause is Cause.SET else Sound.CARD
            self._steps.append(
                _Step(_DEALING if is_brisk else _MOVING, moves=movement, sound=sound)
            )
        self._is_acting, self._pause, self._picked = True, 0.0, None
        self.mark_changed()

    def _act(self, step: _Step, card_table: CardTable) -> None:
        self._pause += step.seconds
        if step.says:
            self.lines = [*self.lines, step.says] if len(self.lines) == 1 else [step.says]
        if step.moves and self.audience:
            card_table.move_unseen(step.moves)
            self._moves, self._last_move = self._moves + 1, step.moves
        elif step.moves:
            card_table.move(step.moves)
        if step.sound:
            self.new_sounds.append((step.sound, 0.25))
        self.mark_changed()

    def _next_turn(self, game: Game) -> None:
        is_new, self._up, self._is_acting = game.turn != self._up, game.turn, False
        if is_new:
            self._cover()
        self.mark_changed()

    def _cover(self) -> None:
        """Where people share the screen, a hand is shown only when its owner asks."""
        self._picked, self._refusal = None, ""
        if self.card_table and self._is_shared:
            viewer = self._up if self._up in self._people else None
            self.card_table.turn_to(
                self.card_table.viewer if viewer is None else viewer, is_shown=False
            )

    def _options(self, row: Box) -> Widgets:
        return labels.variants(row, self._wants_books)

    def _groups(self, viewer: str) -> Iterator[Widgets]:
        game, card_table = self.game, self.card_table
        if not (game and card_table):
            yield (Widget(Box.around(0.0, 0.195, 0.8, 0.14), Look.HEADING, "Go Fish", 0.115),)
            return
        is_picking = self.is_turn_of(viewer) and not self.is_covered
        foot = (self._seat_of(viewer) or 0) if self.audience else card_table.viewer
        yield labels.deck_count(card_table)
        for seat, name in enumerate(game.names):
            is_up = seat == self._up
            yield from labels.seat(
                card_table, foot, seat, name, is_up, may_be_asked=is_picking and not is_up
            )
        if game.is_finished and not self._is_acting:
            result = talk.result(game.winners, max(game.sets.values()), game.books)
            yield (banner(result.removesuffix("."), -0.03, 0.05, widest=0.68),)
        else:
            prompt = self._prompt if is_picking else self._whose_turn(game, viewer)
            yield tuple(labels.talk(self.lines, prompt))
        if is_picking:
            yield labels.own_cards(card_table, foot)
        elif self.is_covered:
            yield labels.cover(game.names[card_table.viewer])
        if self.is_attended:
            yield self._exits(labels.NEW_GAME, labels.LEAVE, viewer)

    def _whose_turn(self, game: Game, viewer: str) -> str:
        if not (self.audience and self.awaits_a_person and self._up is not None):
            return ""
        is_own = self._seat_of(viewer) == self._up
        return "Your turn: step up" if is_own else f"{game.names[self._up]} to play"

    @property
    def _prompt(self) -> str:
        asking = (
            f"Ask whom for {self._picked.plural}?" if self._picked else "Your turn: pick a card"
        )
        return self._refusal or asking

    def _saved(self) -> dict[str, Any]:
        assert self.game is not None
        return {"game": snapshot(self.game)}


def _ranks(actions: Sequence[Hashable]) -> tuple[Rank, ...]:
    return tuple(dict.fromkeys(action.rank for action in actions if isinstance(action, PickCard)))
