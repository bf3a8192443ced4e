"""Games and strokes for a room, and ways to play them there."""

from contextlib import closing

from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import StrikeMove
from billiards_vr.storage.saves import SaveStore

BREAK = StrikeMove(0.0, 8.0)
CUE, THREE = Ball("cue"), Ball(3)
EIGHT_BALL = 'rules = "eight-ball"'
LAST_BALL = 'rules = "nine-ball"\n[balls]\ncue = [0, 0.25]\n9 = [0, 0.45]'
THE_POT = StrikeMove(90.0, 1.5, top=-0.4)


def sides(room):
    seating = room.state.seating
    return [
        [member.name for member in seating.players_of(side)]
        for side in range(1, len(seating.sides) + 1)
    ]


def play(room, caller, *moves):
    for move in moves:
        assert caller.ask(move) is None
    room.settle()


def latest_results(folder):
    with closing(SaveStore(folder)) as saves:
        saves.record.refresh()
    return [rated.result for rated in saves.record.summary.latest]
