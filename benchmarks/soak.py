"""Plays the computer against itself, and checks the physics and the referee after every shot.

Run it with `python -m benchmarks.soak [FOLDER] [--games GAME...]`. It exits 1 on any fault, and
writes each rack that has one into the folder as a scene. The racks are those of
`billiards-vr match --seed 1`.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from billiards_vr import simulate_text
from billiards_vr.api.self_play import Contestants, PlayedRack, most_shots, racks
from billiards_vr.match.match import Match
from billiards_vr.model.options import Options
from billiards_vr.model.placing import obstruction
from billiards_vr.model.players import Level
from billiards_vr.model.rulings import Reason
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.protocol import Rules
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.scenes.writing import scene_text

POOL_PAIRINGS = {  # and the racks of each game
    (Level.BEGINNER, Level.BEGINNER): 50,
    (Level.BEGINNER, Level.CASUAL): 50,
    (Level.CASUAL, Level.CASUAL): 40,
    (Level.CASUAL, Level.STRONG): 6,
    (Level.STRONG, Level.STRONG): 3,
    (Level.EXPERT, Level.BEGINNER): 1,
}
OTHER_PAIRINGS = {
    (Level.BEGINNER, Level.BEGINNER): 10,
    (Level.BEGINNER, Level.CASUAL): 14,
    (Level.CASUAL, Level.CASUAL): 5,
    (Level.STRONG, Level.CASUAL): 1,
}
PLAY_TO = {"straight-pool": 16, "three-cushion": 3}  # the first is past a re-rack
LONGEST_SHOT = 30.0  # s
LONGEST_RACK = 0.4  # of the shots that a bot is allowed
POOL_GAMES = tuple(GAMES[name] for name in ("eight-ball", "nine-ball", "ten-ball"))


class RackChecker:
    """Looks for a lost or misplaced ball, an endless shot and a rack that cannot end."""

    def __init__(self, folder: Path | None = None) -> None:
        self.faults: list[str] = []
        self.racks_played = self.shots = self.longest_rack = self.stalemates = 0
        self.longest_shot = 0.0
        self._folder = folder
        self._time, self._shots_in_the_rack = 0.0, 0

    def __str__(self) -> str:
        return (
            f"{self.racks_played} racks, {self.shots} shots, {len(self.faults)} faults;"
            f" longest shot {self.longest_shot:.1f} s; longest rack {self.longest_rack} shots;"
            f" {self.stalemates} stalemates"
        )

    def racks(self, levels: Contestants, rules: Rules, seed: int) -> Iterator[PlayedRack]:
        """Without end. Each is also played again from its scene file."""
        seats = (*levels, levels[-1])[: rules.sides]
        for rack in racks(seats, rules, rules.table, seed, self.watch):
            self.end_rack()
            verdict = simulate_text(scene_text(rack.scene)).moves[-1].verdict
            if verdict is None or verdict.winner != rack.winner:
                self._note("its scene file plays out another way", rack.scene)
            yield rack

    def watch(self, match: Match) -> None:
        """Call it after every shot of a rack, the last included."""
        seconds, self._time = match.world.time - self._time, match.world.time
        self.shots += 1
        self._shots_in_the_rack += 1
        self.longest_shot = max(self.longest_shot, seconds)
        self.longest_rack = max(self.longest_rack, self._shots_in_the_rack)
        self.stalemates += any(f.reason is Reason.STALEMATE for f in match.state.ruling.findings)
        for fault in faults_of(match):
            self._note(fault, match.history.scene)
        if seconds > LONGEST_SHOT:
            self._note(f"a shot took {seconds:.0f} s", match.history.scene)
        if self._shots_in_the_rack > LONGEST_RACK * most_shots(match.scene.rules):
            self._note("a rack does not end", match.history.scene)
            raise SystemExit(1)

    def end_rack(self) -> None:
        """Call it after every rack. `watch` cannot tell, since no shot ends a conceded frame."""
        self.racks_played += 1
        self._time, self._shots_in_the_rack = 0.0, 0  # the next one starts the clock again

    def _note(self, fault: str, scene: Scene) -> None:
        self.faults.append(fault)
        print(f"Fault {len(self.faults)}: {fault}", flush=True)
        if self._folder:
            path = self._folder / f"{scene.rules}-fault-{len(self.faults)}.toml"
            path.write_text(scene_text(scene), encoding="utf-8")


def faults_of(match: Match) -> Iterator[str]:
    """On a table at rest."""
    state = match.state
    for ball in match.poses().keys() ^ state.in_play.union(state.table.balls.cue_balls):
        yield f"{ball.phrase} is lost, or is counted twice"
    yield from misplaced_balls(match)
    if not (state.turn.is_won or state.targets):
        yield "there is no ball to hit"
    if state.turn.run > max(state.turn.best_runs):
        yield "the run is longer than the best"


def misplaced_balls(match: Match) -> Iterator[str]:
    """On a table at rest."""
    table, places = match.scene.table, match.world.places()
    for ball, ((x, y, z), _) in match.poses().items():
        others = {other: place for other, place in places.items() if other is not ball}
        if cause := obstruction(table, ball, (x, y), others):
            yield f"{ball.phrase} {cause}"
        if abs(z - table.balls[ball].radius) > 1e-6:
            yield f"{ball.phrase} is not on the cloth"


def soak(rules: Rules, folder: Path | None) -> bool:
    """Returns whether it found no fault."""
    start, checker = time.process_time(), RackChecker(folder)
    rules = rules.with_options(Options(play_to=PLAY_TO.get(rules.name, 0)))
    played: list[PlayedRack] = []
    for levels, count in (POOL_PAIRINGS if rules in POOL_GAMES else OTHER_PAIRINGS).items():
        played += islice(checker.racks(levels, rules, seed=1), count)
        print(f"{rules}, {' and '.join(levels)}: {count} racks", flush=True)
    shots = [shot for rack in played for shot in rack.shots]
    print(
        f"{rules}: {checker}\n"
        f"Shots: {dict(Counter(s.plan.kind.value for s in shots if s.plan).most_common())}\n"
        f"Fouls: {dict(Counter(str(shot.foul) for shot in shots if shot.foul).most_common())}\n"
        f"{time.process_time() - start:.0f} s of CPU time\n",
        flush=True,
    )
    return not checker.faults


def main() -> int:
    games = [name for name, rules in GAMES.items() if rules.has_referee]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, metavar="FOLDER")
    parser.add_argument("--games", nargs="+", choices=games, default=games, metavar="GAME")
    options = parser.parse_args()
    verdicts = [soak(GAMES[name], options.folder) for name in options.games]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
