"""A user's bot: a function that the command line names as module:function."""

import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from billiards_vr.api.checking import checked_move
from billiards_vr.api.position import Position, position_at
from billiards_vr.api.starting_table import StartingTable
from billiards_vr.errors import SceneError, UserError
from billiards_vr.model.moves import Choice, ChooseMove, Move
from billiards_vr.model.players import LONGEST_NAME
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.schema import shown

_LONGEST_CAUSE = 200
_NOT_THE_AUTHORS = {"billiards_vr", *sys.stdlib_module_names}


class BotError(UserError):
    """A bot has failed to make a move."""

    rack: Scene | None = None
    """In a match: the rack as far as it got."""


@dataclass(frozen=True)
class NamedBot:
    """A bot's name alone, which can be sent to another process and imported there."""

    module: str
    function: str
    folder: Path = field(default_factory=Path.cwd)

    @staticmethod
    def of(text: str) -> "NamedBot":
        """Parse module:function, or raise ValueError. Nothing is imported yet."""
        module, _, function = (part.strip() for part in text.partition(":"))
        module = module.removesuffix(".py")  # as a shell completes it
        if re.search(r"[/\\]", text):
            raise ValueError(f"{shown(text)}: a bot is module:function, in the working folder")
        if not all(name.isidentifier() for name in (*module.split("."), function)):
            raise ValueError(f"{shown(text)}: a bot is module:function, as in mybot:play")
        return NamedBot(module, function)

    def __str__(self) -> str:
        return f"{self.module}:{self.function}"

    @property
    def name(self) -> str:
        return str(self)[:LONGEST_NAME]

    def load(self) -> Callable[[Position], object]:
        if str(self.folder) not in sys.path:
            sys.path.insert(0, str(self.folder))
        with _running(f"the bot {self} cannot be loaded: importing it"):
            module = import_module(self.module)
        if not callable(function := getattr(module, self.function, None)):
            raise BotError(
                f"the bot {self} cannot be loaded: {self.module} has no function {self.function}"
            )
        return function  # type: ignore[no-any-return]

    def decide(self, scene: Scene) -> Move:
        return ask_for_a_move(self.load(), f"the bot {self}", StartingTable.of(scene))


def ask_for_a_move(bot: Callable[[Position], object], who: str, start: StartingTable) -> Move:
    """Call the bot, and check its move. Raises BotError, which says `who` failed, and why."""
    with _running(who):
        answer = bot(position_at(start))
    try:
        move = start.allowed(
            checked_move(answer, start.scene.table, name := f"{who} made a bad move"), name
        )
    except SceneError as error:
        raise BotError(str(error)) from None
    if move == ChooseMove(Choice.STALEMATE):
        raise BotError(f"{name}: choose: a stalemate takes both players")
    return move


@contextmanager
def _running(who: str) -> Iterator[None]:
    """Run a bot's code. What it prints goes to standard error, and what it raises is a BotError."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        cause = " ".join(traceback.format_exception_only(error)[-1].split())[:_LONGEST_CAUSE]
        raise BotError(f"{who} raised {cause}{_where(error)}") from error


def _where(error: BaseException) -> str:
    """The file and line of the innermost call in the bot's own code."""
    if isinstance(error, SyntaxError) and error.filename:
        return f" ({Path(error.filename).name}, line {error.lineno})"
    own = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _NOT_THE_AUTHORS
    ]
    return f" ({Path(own[-1][0].f_code.co_filename).name}, line {own[-1][1]})" if own else ""
