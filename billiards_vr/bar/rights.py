"""Who may ask for what, and when. It reads only the state, so a player can ask ahead."""

from billiards_vr.bar.members import COMPUTER, SCRIPT, Member
from billiards_vr.bar.requests import (
    AddOrRemove,
    Bring,
    Forget,
    Hold,
    HoldTheBowlingBall,
    Hurry,
    NewGame,
    Pause,
    Press,
    Rematch,
    RenameSeat,
    Request,
    Resume,
    Say,
    ScreenRequest,
    SeatCommand,
    SeatRequest,
    StartDrill,
    StepUp,
    Swing,
    TableCommand,
    TableRequest,
    TakeSeat,
    TryAgain,
)
from billiards_vr.bar.state import BarState
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.moves import (
    CONCESSIONS,
    Choice,
    ChooseMove,
    DropMove,
    Move,
    PickMove,
    PlaceMove,
)
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.rules.games import GAMES


def refusal(state: BarState, member: Member, request: Request) -> Refusal | None:
    """Why the bar would refuse a request whose values are sound."""
    if member not in state.seating.people and not (
        member in (COMPUTER, SCRIPT) and isinstance(request, Move)
    ):
        return Refusal(Cause.NOT_A_MEMBER)
    if isinstance(request, Move):
        return _of_a_move(state, member, request)
    if isinstance(request, ScreenRequest):
        return _at_a_screen(state, member, request)
    if isinstance(request, SeatRequest):
        return _of_a_seat(state, member, request)
    if isinstance(request, Pause | Hurry | Say):
        return None
    return _at_the_table(state, member, request)


def _of_a_move(state: BarState, member: Member, move: Move) -> Refusal | None:
    match = state.match
    if member == SCRIPT:
        return match.refusal(move)
    if move == ChooseMove(Choice.STALEMATE):  # either side may propose it, at any time
        if state.seating.is_an_onlooker(member):
            return Refusal(Cause.NOT_YOUR_MATCH)
        return match.refusal(move)
    if move in CONCESSIONS and state.seating.side_against_the_computer(member):  # at any time
        return match.refusal(move)
    if state.is_waiting(member):
        return Refusal(Cause.NOT_YOUR_TURN)
    ball = move.ball if isinstance(move, PickMove | DropMove) else match.cue_ball
    if (
        isinstance(move, PickMove | DropMove | PlaceMove)
        and state.holders.get(ball, member) != member
    ):
        return Refusal(Cause.HELD_BY_ANOTHER, ball)
    is_letting_go = isinstance(move, DropMove | PlaceMove) and ball in match.held
    if state.drill and state.drill.is_busy and not is_letting_go:
        return Refusal(Cause.DRILL_BUSY)
    found = match.refusal(move)
    if isinstance(move, PickMove) and found and found.cause is Cause.IN_HAND:
        found = None  # it passes from hand to hand, or from a scene to a person
    if not found and isinstance(move, DropMove) and ball not in state.holders:
        return Refusal(Cause.NOT_HOLDING, ball)  # a new rack may have taken it from their hand
    # A scene that moves the ball takes the referee's first choice. A person is asked.
    if (
        not found
        and match.turn.choices
        and isinstance(move, PickMove | PlaceMove)
        and not is_letting_go
    ):
        return Refusal(Cause.CHOOSE_FIRST)
    return found


def _at_the_table(state: BarState, member: Member, request: TableRequest) -> Refusal | None:
    match = state.match
    match request:
        case Rematch() | TryAgain() | TableCommand.REVIEW if not state.last_match:
            return Refusal(Cause.NO_SUCH_GAME)
        case Rematch(is_a_step_up=True) if state.last_match and not state.last_match.next_opponent:
            return Refusal(Cause.NO_SUCH_GAME)
        case TryAgain(shot) if state.last_match and not state.last_match.reviewed(shot):
            return Refusal(Cause.NO_SUCH_GAME)
        case NewGame() | StartDrill() | Resume() | Bring() | Rematch() | TryAgain() if (
            state.seating.is_an_onlooker(member) and not match.is_over
        ):
            return Refusal(Cause.NOT_YOUR_MATCH)
        case NewGame(rules, table) if not GAMES[rules].suits(TABLES[table]):
            return Refusal(Cause.WRONG_TABLE, game=rules)
        case Rematch() if state.seating.waiting:
            return Refusal(Cause.OTHERS_ARE_WAITING)
        case Resume(name) | Forget(name) if all(game.name != name for game in state.saved_games):
            return Refusal(Cause.NO_SUCH_GAME)
        case Hold(ball) if state.holders.get(ball) != member:
            return Refusal(Cause.NOT_HOLDING, ball)
        case Hold(_, at) if not match.layout.room.contains(at):
            return Refusal(Cause.OUTSIDE_THE_ROOM, at=at)
        case AddOrRemove() if not state.may_be_rearranged:
            return Refusal(Cause.NO_REARRANGING)
        case AddOrRemove() if not match.is_still:
            return Refusal(Cause.NOT_STILL)
        case TableCommand.UNDO if match.rules.has_referee:
            return Refusal(Cause.NO_UNDO, game=match.rules.name)
        case TableCommand.UNDO if not (state.drill or state.can_undo):
            return Refusal(Cause.NOTHING_TO_UNDO)
        case TableCommand.DEMONSTRATE if not state.drill:
            return Refusal(Cause.NO_DRILL)
        case TableCommand.ASK_THE_COACH:
            return _of_the_coach(state, member)
    return None


def _of_a_seat(state: BarState, member: Member, request: SeatRequest) -> Refusal | None:
    seating = state.seating
    if request in (SeatCommand.LEAVE_THE_SEAT, SeatCommand.LEAVE_THE_LIST):
        return None
    if seating.side_of(member):
        return Refusal(Cause.ALREADY_PLAYING)
    if not isinstance(request, TakeSeat):
        return None
    if not seating.sides:
        return Refusal(Cause.NO_REFEREE, game=state.match.rules.name)
    is_free = 1 <= request.side <= len(seating.sides) and seating.has_a_seat_at(request.side)
    return None if is_free else Refusal(Cause.SEAT_TAKEN)


def _of_the_coach(state: BarState, member: Member) -> Refusal | None:
    match = state.match
    if match.turn.is_won:
        return Refusal(Cause.RACK_OVER, game=match.rules.name)
    if match.rules.options.no_assists:
        return Refusal(Cause.NO_ASSISTS)
    if state.is_waiting(member):
        return Refusal(Cause.NOT_YOUR_TURN)
    if not match.is_still:
        return Refusal(Cause.NOT_STILL)
    if match.turn.choices:
        return Refusal(Cause.CHOOSE_FIRST)
    return None if match.in_play or match.targets else Refusal(Cause.NOTHING_TO_HIT)


def _at_a_screen(state: BarState, member: Member, request: ScreenRequest) -> Refusal | None:
    if isinstance(request, StepUp):
        is_known = any(screen.name == request.screen for screen in state.screens)
        return None if is_known else Refusal(Cause.NO_SUCH_GAME)
    if not (screen := state.screen_of(member)):
        return Refusal(Cause.NOT_AT_THE_SCREEN)
    match request:
        case Press(button, place):
            widget = screen.form.button_at(place)
            return None if widget and widget.action == button else Refusal(Cause.NO_SUCH_BUTTON)
        case RenameSeat() if screen.seat_names is None:
            return Refusal(Cause.NO_SUCH_BUTTON)
        case Swing() | HoldTheBowlingBall(is_held=True) if not screen.awaits_a_swing:
            return Refusal(Cause.NOT_YOUR_TURN)
    return None
