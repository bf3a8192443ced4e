"""The pub's ladder, as the record leaves it, and its page in the menu."""

from typing import NamedTuple

from billiards_vr.bar.state import BarState
from billiards_vr.model.panels import Cell, Row
from billiards_vr.model.players import Regular
from billiards_vr.storage.record.results import ResultKind
from billiards_vr.storage.record.summary import RecordSummary
from billiards_vr.storage.scenes.scene import name_of
from billiards_vr.ui.actions import Challenge
from billiards_vr.ui.game_pages import leaving
from billiards_vr.ui.rows import BACK, GAP, paragraph

STYLES = {
    Regular.FRESHER: "Misses sitters",
    Regular.DABS: "Puts side on everything",
    Regular.TRACTOR: "Hits it hard, and hopes",
    Regular.DUCHESS: "Rolls them in gently",
    Regular.SKIPPER: "Loves a bank shot",
    Regular.ROCKET: "Goes for everything",
    Regular.PROF: "Plays safe when in doubt",
    Regular.ACE: "Plans the whole rack",
}


class Ladder(NamedTuple):
    beaten: frozenset[Regular] = frozenset()
    """Only a win with no assists counts. Each has a trophy on the wall."""

    @property
    def next(self) -> Regular | None:
        return next((regular for regular in Regular if regular not in self.beaten), None)

    def has_met(self, regular: Regular) -> bool:
        return regular in self.beaten or regular is self.next


def ladder_of(record: RecordSummary | str | None) -> Ladder:
    """`record` is `Menu.record`. Unless it has been read, nobody counts as beaten."""
    if not isinstance(record, RecordSummary):
        return Ladder()
    beaten = {totals.opponent for totals in record.of(ResultKind.MATCH) if totals.won}
    return Ladder(frozenset(regular for regular in Regular if regular in beaten))


def ladder_rows(state: BarState, ladder: Ladder) -> tuple[Row, ...]:
    rows = [
        (
            Cell(name_of(regular)),
            Cell(STYLES[regular], share=2.4),
            Cell(
                "Again" if regular in ladder.beaten else "Play",
                leaving(state, Challenge(regular)),
                is_chosen=regular is ladder.next,
            ),
        )
        for regular in Regular
        if ladder.has_met(regular)
    ]
    note = "You have beaten them all."
    if ladder.next and len(rows) < len(Regular):
        note = (
            "The pub's eight regulars take you on at eight-ball. "
            f"Beat {name_of(ladder.next)}, with no coach, to meet the next."
        )
    elif ladder.next:
        note = f"Only {name_of(ladder.next)} is left to beat."
    return (*paragraph(note), *rows, GAP, BACK)
