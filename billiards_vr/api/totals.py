"""What `billiards-vr match` prints: a line for each rack, and then the totals."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from billiards_vr.api.self_play import PlayedRack
from billiards_vr.model.players import NAMELESS, Names
from billiards_vr.model.turns import added
from billiards_vr.rules.protocol import Rules

_Each = tuple[int, ...]  # a count for each side

_NARROWEST_COLUMN = 7


@dataclass(frozen=True)
class Totals:
    """Each side's counts. In a room, one rack may have more sides than the next."""

    racks: int = 0
    wins: _Each = (0, 0)
    shots: _Each = (0, 0)
    pots: _Each = (0, 0)
    fouls: _Each = (0, 0)
    points: _Each = ()
    """This and the next two are empty unless the game is played for points."""
    best_runs: _Each = ()
    innings: _Each = ()
    rules: Rules | None = None
    """The latest game that was played for points."""
    names: Names = NAMELESS

    @staticmethod
    def of(rules: Rules, names: Names) -> "Totals":
        """The totals before the first rack."""
        zeros = (0,) * rules.sides
        scores = zeros if rules.is_for_points else ()
        return Totals(0, zeros, zeros, zeros, zeros, scores, scores, scores, rules, names)

    @property
    def averages(self) -> tuple[float, ...]:
        """Each side's points per inning."""
        pairs = zip(self.points, self.innings, strict=True)
        return tuple(round(points / innings, 3) if innings else 0.0 for points, innings in pairs)

    def including(self, rack: PlayedRack) -> "Totals":
        def more(counts: _Each, players: Sequence[int]) -> _Each:
            sides = range(1, len(rack.scene.names) + 1)
            return _sums(counts, map(players.count, sides))

        total = replace(
            self,
            racks=self.racks + 1,
            wins=more(self.wins, [rack.winner]),
            shots=more(self.shots, [shot.player for shot in rack.shots]),
            pots=more(self.pots, [shot.player for shot in rack.shots if shot.is_a_pot]),
            fouls=more(self.fouls, [shot.player for shot in rack.shots if shot.foul]),
            names=(*rack.scene.names, *self.names[len(rack.scene.names) :]),
        )
        if not rack.scene.rules.is_for_points:
            return total
        end = rack.end
        # A run that ends the game has an inning that the referee never closed.
        is_open = bool(end.run and rack.shots)
        innings = added(end.innings, rack.shots[-1].player, 1) if is_open else end.innings
        return replace(
            total,
            rules=rack.scene.rules,
            points=_sums(self.points, end.points),
            best_runs=tuple(map(max, zip_longest(self.best_runs, end.best_runs, fillvalue=0))),
            innings=_sums(self.innings, innings),
        )

    def counts(self) -> dict[str, _Each]:
        """The keys that are in both a rack's line of JSON and the totals' line."""
        counts = {"shots": self.shots, "pots": self.pots, "fouls": self.fouls}
        if self.points:
            counts |= {"points": self.points, "best_runs": self.best_runs, "innings": self.innings}
        return counts

    def to_json(self) -> str:
        return json.dumps({"racks": self.racks, "wins": self.wins} | self.counts())

    def as_text(self) -> str:
        columns = self._columns()
        rows = [("", *columns), *zip_longest(self.names, *columns.values(), fillvalue=0)]
        width = max(10, *map(len, self.names))
        widths = [max(_NARROWEST_COLUMN, len(heading) + 2) for heading in columns]
        return "\n".join(
            f"{name:<{width}}" + "".join(f"{n:>{w}}" for n, w in zip(row, widths, strict=True))
            for name, *row in rows
        )

    def _columns(self) -> dict[str, Sequence[int | str]]:
        columns: dict[str, Sequence[int | str]]
        columns = {"Wins": self.wins, "Shots": self.shots, "Pots": self.pots, "Fouls": self.fouls}
        if self.rules and self.points:
            best = "Best run" if self.rules.points_to_win else "Best break"
            columns |= {"Points": self.points, best: self.best_runs, "Innings": self.innings}
            columns["Average"] = [f"{average:.3f}" for average in self.averages]
            if not self.rules.table.pockets:
                del columns["Pots"]
        return columns


def rack_as_json(number: int, rack: PlayedRack, seed: int) -> str:
    """`seed` is the whole match's."""
    counts = Totals().including(rack).counts()
    return json.dumps({"rack": number, "seed": seed, "winner": rack.winner} | counts)


def rack_as_text(number: int, rack: PlayedRack) -> str:
    shots = f"{len(rack.shots)} shot{'s' * (len(rack.shots) != 1)}"
    points = Totals().including(rack).points
    score = f" {points[rack.winner - 1]} to {points[2 - rack.winner]}" if points else ""
    word, winner = rack.scene.rules.rack_word.capitalize(), rack.scene.names[rack.winner - 1]
    return f"{word} {number}: {winner} wins{score} after {shots}. {rack.reason}."


def _sums(counts: _Each, more: Iterable[int]) -> _Each:
    return tuple(map(sum, zip_longest(counts, more, fillvalue=0)))
