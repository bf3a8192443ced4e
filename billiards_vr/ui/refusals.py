"""Refusals in words."""

from collections.abc import Iterator
from contextlib import contextmanager

from billiards_vr.errors import SceneError
from billiards_vr.match.script import ScriptError
from billiards_vr.model.moves import key_of
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.printable import printable
from billiards_vr.rules.games import GAMES

_CAUSES = {
    Cause.BAD_VALUE: "{value} is not within its limits",
    Cause.NOT_A_MEMBER: "you have left the bar",
    Cause.NO_SUCH_GAME: "there is no such game",
    Cause.SUNK: "{ball} is sunk",
    Cause.IN_HAND: "{ball} is in hand",
    Cause.CALLED_AND_SUNK: "{ball} is called, and is not on the table",
    Cause.OBSTRUCTED: "{ball} {obstruction}",
    Cause.OUTSIDE_THE_ROOM: "{at} is outside the room",
    Cause.BALLS_MOVING: "the balls are still moving",
    Cause.NOT_STILL: "wait until every ball lies still",
    Cause.RACK_OVER: "the {rack} is over; wait for the next",
    Cause.NO_DROPPING: "no ball may be dropped in {game}",
    Cause.NO_PICKING: "in {game}, only a ball in hand may be picked up",
    Cause.NO_BALL_IN_HAND: "the cue ball may be moved only with ball in hand",
    Cause.PAST_THE_STRING: "the cue ball must be behind the head string",
    Cause.OUTSIDE_BAULK: "the cue ball must be on or behind the baulk line",
    Cause.OUTSIDE_THE_D: "the cue ball must be in the D",
    Cause.NO_NOMINATION: "{ball} cannot be nominated now",
    Cause.WRONG_TABLE: "{game} is not played on that table",
    Cause.NO_PUSH_OUT: "a push out is only for the shot after a clean break in {push_out_games}",
    Cause.NOT_ON_OFFER: "{choice} is not on offer; {instead}",
    Cause.NO_REFEREE: "there is no referee to answer under {game} rules",
    Cause.NO_UNDO: "the referee allows no undo in {game}",
    Cause.NO_REARRANGING: "balls are added and removed only in practice",
    Cause.NO_ASSISTS: "this match is played without the coach",
    Cause.NOT_YOUR_TURN: "wait for your turn",
    Cause.NOT_YOUR_MATCH: "other people are playing this match",
    Cause.HELD_BY_ANOTHER: "someone else is holding {ball}",
    Cause.NOT_HOLDING: "you are not holding {ball}",
    Cause.CHOOSE_FIRST: "answer the referee first",
    Cause.DRILL_BUSY: "wait until the balls are set up again",
    Cause.NO_DRILL: "there is no drill to show",
    Cause.NOTHING_TO_UNDO: "there is nothing to undo",
    Cause.NOTHING_TO_HIT: "there is no ball to hit",
    Cause.NOT_AT_THE_SCREEN: "step up to the screen first",
    Cause.NO_SUCH_BUTTON: "that button is no longer there",
    Cause.NO_SWING: "let go while your hand swings toward the screen",
    Cause.SEAT_TAKEN: "that side has no free seat",
    Cause.ALREADY_PLAYING: "you are already playing in this match",
    Cause.OTHERS_ARE_WAITING: "others are waiting to play the winner",
    Cause.OUT_OF_DATE: "the table changed before that reached the room",
    Cause.TOO_MANY_REQUESTS: "that is too much at once; wait a moment",
    Cause.NOT_CONNECTED: "the link to the room is down; wait while it is tried again",
}
_IN_THE_BAR = {
    Cause.SUNK: "{ball} is already down",
    Cause.CALLED_AND_SUNK: "you called {ball}, which is already down",
    Cause.OUTSIDE_THE_ROOM: "that is outside the room",
    Cause.NOT_ON_OFFER: "that is not one of your choices",
    Cause.NO_REFEREE: "this game has no referee",
}
_PUSH_OUT_GAMES = " or ".join(
    name for name, game in GAMES.items() if "may_push_out" in game.turn_fields
)


def refusal_in_words(refusal: Refusal) -> str:
    """In lower case, with no full stop, so that it can follow a colon."""
    return _CAUSES[refusal.cause].format(
        value=refusal.value,
        ball=refusal.ball and refusal.ball.phrase,
        obstruction=refusal.obstruction,
        at=list(refusal.at or ()),
        game=refusal.game,
        rack=GAMES[refusal.game].rack_word if refusal.game in GAMES else "rack",
        push_out_games=_PUSH_OUT_GAMES,
        choice=refusal.choice,
        instead=f"choose {' or '.join(refusal.offered)}" if refusal.offered else "play on",
    )


def refusal_as_said(refusal: Refusal) -> str:
    """The same, for a player in the bar: with no measurement, and no name that is a file's."""
    ball = refusal.ball.phrase if refusal.ball else "the ball"
    if found := refusal.obstruction:
        if found.ball or found.cushion:
            return f"{found.ball.phrase if found.ball else 'the cushion'} is in the way"
        return f"{ball} would {'fall in the pocket' if found.pocket else 'be off the table'}"
    words = _IN_THE_BAR.get(refusal.cause)
    return words.format(ball=ball) if words else refusal_in_words(refusal)


def script_error_in_words(error: ScriptError) -> str:
    where = f"{printable(error.scene)}: move {error.number}: {key_of(error.move)}"
    return f"{where}: {refusal_in_words(error.refusal)}"


@contextmanager
def as_a_scene_error() -> Iterator[None]:
    """A move that a scene cannot make is bad input, like any other fault in its file."""
    try:
        yield
    except ScriptError as error:
        raise SceneError(script_error_in_words(error)) from None
