"""An evening that uses most kinds of message, for the tests that need real ones."""

import zlib
from dataclasses import replace

from billiards_vr.bar.requests import Bring, NewGame, Say, SeatCommand, StartDrill, StepUp, TakeSeat
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import (
    Choice,
    ChooseMove,
    DropMove,
    Nomination,
    PickMove,
    PlaceMove,
    Pot,
    StrikeMove,
)
from billiards_vr.model.online import Phrase
from billiards_vr.model.options import Options
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Vec3
from billiards_vr.storage.scenes.reading import parse_scene
from tests.online.games import LAST_BALL, THE_POT
from tests.support.endings import CHOICES, NO_HIT, potting
from tests.support.rooms import House


def recorded_evening(folder):
    """What Ann sent and what she was sent, as lines of JSON."""
    room = House(folder, LAST_BALL)
    ann, bob, cat = room.gather("Ann", "Bob", "Cat")
    sent, hear = [], ann.handler.on_message
    ann.handler.on_message = lambda data: (sent.append(data), hear(data))
    for caller, request in (
        (cat, TakeSeat(2)),
        (ann, StrikeMove(270.0, 0.2, call=Pot(Ball(9), Pocket("side-left")))),
        (bob, PlaceMove((0.0, 0.25))),
        (bob, THE_POT),
        (ann, Say(Phrase.GOOD_SHOT)),
        (ann, SeatCommand.LEAVE_THE_SEAT),
        (ann, NewGame("house", "8ft")),
        (ann, PickMove(Ball(3))),
        (ann, DropMove(Ball(3), Vec3(-0.3, 0.3, 0.1), Vec3(0.5))),
        (ann, NewGame("cutthroat", "8ft")),
        (ann, ChooseMove(Choice.CONCEDE)),
        (ann, Bring(parse_scene(f'players = ["Ann", "Bob"]\n{CHOICES["snooker"]}', "test"))),
        (ann, NO_HIT),
        (bob, ChooseMove(Choice.REPLAY)),
        (ann, potting()),
        (ann, replace(NO_HIT, call=Nomination(Ball("blue")))),
        (ann, NewGame("three-cushion", "carom", options=Options(play_to=5))),
        (ann, StartDrill(0)),
        (ann, StepUp("bowling")),
    ):
        assert caller.ask(request) is None
        room.settle()
    room.close()
    return sent, [zlib.decompress(message) for message in ann.line.sent]
