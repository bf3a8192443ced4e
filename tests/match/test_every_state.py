"""From each state that a later game can stop in: a save, an export and undo, by every way on."""

import pytest

from billiards_vr import Position, Strike
from billiards_vr.api.simulation import run_scene
from billiards_vr.match.match import Match
from billiards_vr.model.equipment import SNOOKER
from billiards_vr.model.moves import ChooseMove, StrikeMove
from billiards_vr.storage.scenes.reading import parse_scene
from tests.match.comparing import reread, rest, state

POT, NUDGE = Strike(90, 1.5, top=-0.3), Strike(180, 0.1)
FRAME = dict(SNOOKER.spots) | {"cue": (0, 0.4), "red-1": (0, 0.7), "red-2": (1.2, 0.5)}
SNOOKERED = FRAME | {"red-1": (1, 0.4), "red-2": (1.2, 0.4), "blue": (0.1, 0.4)}
LAST_BLACK = {"cue": (0, 0.4), "black": (0, 0.7)}
REDS = {"cue": (0, 0.1), "red-1": (0, 0.3), "yellow-1": (0.3, 0.2), "black": (0.4, 0)}
POOL = {"cue": (0, 0.25), 3: (0, 0.45), 7: (0.7, 0)}
FROZEN = {"white": (0, 0), "yellow": (0.5, 0.3), "red": (0.5615, 0.3)}
A_POINT = Strike(7.55, 3, 0.3, 0.25, 1.5)

STATES = {  # the game, its keys, a stroke, and what the verdict on that then says
    "on a colour": ("snooker", {"balls": FRAME}, POT, "is on a colour"),
    "a miss and a free ball": ("snooker", {"balls": SNOOKERED}, NUDGE, "free ball"),
    "a miss from the D": ("six-red", {}, NUDGE, "a miss"),
    "the black again": ("snooker", {"balls": LAST_BLACK, "state": {"points": [0, 7]}}, POT, "toss"),
    "a free shot": ("blackball", {"balls": REDS}, NUDGE, "Foul"),
    "a breaking foul": ("straight-pool", {}, NUDGE, "loses 2"),
    "a third foul": ("straight-pool", {"balls": POOL, "state": {"fouls": [2, 0]}}, NUDGE, "16"),
    "fourteen racked": ("straight-pool", {"balls": POOL}, POT, "racked"),
    "one is out": (
        "cutthroat",
        {"balls": POOL | {12: (-1, 0)}, "state": {"player": 2}},
        POT,
        "out",
    ),
    "frozen": ("three-cushion", {"balls": FROZEN}, NUDGE, "to choose"),
    "the last inning": ("three-cushion", {"options": {"play_to": 1}}, A_POINT, "inning"),
}


@pytest.mark.parametrize(("rules", "keys", "stroke", "words"), STATES.values(), ids=STATES)
def test_it_is_saved_exported_and_undone_whichever_way_it_goes_on(rules, keys, stroke, words):
    start = Position(rules=rules, **keys)
    assert words in start.play(stroke).verdict.message
    with Match(parse_scene(start.to_toml(), "test")) as match, Match(match.scene) as loaded:
        match.play(StrikeMove(**vars(stroke)))
        rest(match)
        stood, saved = state(match), reread(match.snapshot())
        for move in (*map(ChooseMove, saved.turn.choices), StrikeMove(20, 0.4)):
            loaded.load(saved)
            for game in (match, loaded):
                game.play(move)
                rest(game)
            assert state(loaded) == state(match) != stood
            exported = run_scene(reread(match.history.scene)).moves[-1].balls
            assert exported.keys() == match.world.places().keys()
            for ball, place in match.world.places().items():
                assert exported[ball][:2] == pytest.approx(place, abs=1e-6)
            match.undo()
            assert state(match) == stood
