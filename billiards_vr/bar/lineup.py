"""Who gets which seat in a room that is online, and what each side is then called."""

from dataclasses import replace

from billiards_vr.bar.members import COMPUTER, Member, Seating
from billiards_vr.bar.requests import SeatCommand, SeatRequest, TakeSeat
from billiards_vr.match.match import Match
from billiards_vr.match.shots import ShotRecord
from billiards_vr.model.players import LONGEST_NAME, NAMELESS, Names, for_sides
from billiards_vr.storage.record.sheet import MatchSheet
from billiards_vr.storage.scenes.scene import Scene, name_of

_AND = " & "
_SHORT_NAME = (LONGEST_NAME - len(_AND)) // 2


class Lineup:
    """Remembers what the seats depend on from one ruling to the next."""

    def __init__(self, scene: Scene) -> None:
        self._first_names = _names_in(scene)  # of the sides, as the game began
        self._last_shot: ShotRecord | None = None
        self._winner: int | None = None  # of a match, until the next begins
        self._for_a_stalemate: dict[int | None, int] = {}  # by side, the ruling's number

    def for_a_game(
        self, before: Seating, scene: Scene, starter: Member, keeps_its_names: bool
    ) -> Seating:
        """The seats for a game that is starting. A save or a rematch `keeps_its_names`."""
        winner, self._winner = self._winner, None
        self._first_names = _names_in(scene)
        if keeps_its_names:
            return _for_a_saved_game(before, scene, starter)
        challenged = replace(_with_challengers(before, winner), waiting=before.waiting)
        return _for_a_new_game(challenged, scene, starter)

    def with_a_newcomer(self, seating: Seating, member: Member, scene: Scene) -> Seating:
        """Seat someone who has arrived, if a seat bears their name or has never been taken.

        A pair's side is named for the first of them to arrive, until the other does.
        """
        names = tuple(
            began if _is_one_of_a_pair(now, began) else now
            for now, began in zip(_names_in(scene), self._first_names, strict=True)
        )
        return _with_a_newcomer(seating, member, replace(scene, players=names))

    def after_a_ruling(self, seating: Seating, match: Match) -> Seating:
        """Partners swap after each turn, and the waiting list plays the winner of a match."""
        if match.shots and (shot := match.shots[-1]) is not self._last_shot:
            self._last_shot, turn = shot, shot.ruling.turn
            if seating.sides and (turn.is_won or turn.player != shot.side):
                seating = seating.with_players(shot.side, seating.players_of(shot.side)[::-1])
        state = match.state
        winner, self._winner = self._winner, state.turn.player if state.is_over else None
        return seating if state.is_over else _with_challengers(seating, winner)

    def has_a_substitute(self, scene: Scene, names: Names, sheet: MatchSheet) -> bool:
        """Whether those names would give one side's shots to someone who did not play them.

        A host who was Player 1 at home is the same person, and so are partners who come back.
        """
        sides = zip(sheet.sides, _names_in(scene), self._first_names, names, strict=False)
        return any(
            figures.shots and new not in (old, began) and not _is_one_of_a_pair(new, began)
            for figures, old, began, new in sides
            if old != NAMELESS[0]
        )

    def agrees(self, seating: Seating, member: Member, ruling_number: int) -> bool:
        """Note a vote for a stalemate. Returns whether every side of people has now voted.

        A new ruling cancels the votes.
        """
        self._for_a_stalemate[seating.side_of(member)] = ruling_number
        people = (side for side, who in enumerate(seating.sides, 1) if who in seating.people)
        return all(self._for_a_stalemate.get(side) == ruling_number for side in people)


def after_a_request(seating: Seating, member: Member, request: SeatRequest) -> Seating:
    """The request must be one that `rights` allows."""
    if isinstance(request, TakeSeat):
        return seating.seated(member, request.side)
    side = seating.side_of(member)
    if request is SeatCommand.JOIN_THE_LIST:
        if member not in seating.waiting:
            seating = replace(seating, waiting=(*seating.waiting, member))
    elif (request is SeatCommand.LEAVE_THE_LIST) == (member in seating.waiting):
        seating = seating.standing(member)
    return _refilled(seating, side)


def after_leaving(seating: Seating, member: Member) -> Seating:
    return _refilled(seating.left_by(member), seating.side_of(member))


def _refilled(seating: Seating, left: int | None) -> Seating:
    """Fill a side that was `left`: from the waiting list, or else with the game's computer."""
    seating = _filled_from_the_list(seating)
    if left and left > 1 and COMPUTER in seating.sides and not seating.players_of(left):
        return seating.with_players(left, (COMPUTER,))
    return seating


def _filled_from_the_list(seating: Seating) -> Seating:
    for side in _sides(seating):
        if seating.waiting and not seating.players_of(side):
            seating = seating.seated(seating.waiting[0], side)
    return seating


def _with_a_newcomer(seating: Seating, member: Member, scene: Scene) -> Seating:
    """Seat them where their name is; else in a seat that has never been anybody's."""
    if (named := _by_name(seating, member, scene)) is not seating:
        return named
    for side in _sides(seating):
        is_nameless = _names_in(scene)[side - 1] == for_sides((), side)[side - 1]
        if (is_nameless or (scene.opponent and side == 1)) and not seating.players_of(side):
            return seating.seated(member, side)
    return seating


def _for_a_saved_game(before: Seating, scene: Scene, starter: Member) -> Seating:
    seating = before.for_a_new_game(scene)
    for member in seating.people:
        seating = _by_name(seating, member, scene)
    return seating if seating.side_of(starter) else _with_a_newcomer(seating, starter, scene)


def _for_a_new_game(before: Seating, scene: Scene, starter: Member) -> Seating:
    """The starter's side is first, and keeps its opponents.

    Friends who are left standing sit down, if there is a side for each. The computer has the last
    side, and another only if nobody takes it.
    """
    seating = before.for_a_new_game(scene)
    if not seating.sides:
        return seating
    spare = [side for side in _sides(seating)[:-1] if seating.sides[side - 1] == COMPUTER]
    for side in spare:
        seating = seating.with_players(side, ())
    own = before.side_of(starter)
    olds = sorted(_sides(before), key=lambda side: side != own) if own else []
    teams = (team for team in map(before.players_of, olds) if team and COMPUTER not in team)
    for side, team in zip(_free_sides(seating), teams, strict=False):
        seating = seating.with_players(side, team)
    waiting = tuple(member for member in seating.waiting if not seating.side_of(member))
    seating = replace(seating, waiting=waiting)
    seating = _filled_from_the_list(seating if own else seating.seated(starter, 1))
    standing = [member for member in seating.people if not seating.side_of(member)]
    if len(standing) <= len(free := _free_sides(seating)):
        for member, side in zip(standing, free, strict=False):
            seating = seating.seated(member, side)
    for side in spare:
        seating = seating.with_players(side, seating.players_of(side) or (COMPUTER,))
    return seating


def _with_challengers(seating: Seating, winner: int | None) -> Seating:
    """The first on the list take the losers' seats: two of them, if the winners are a pair.

    Of two losers, a free seat goes first, then the computer's, then that of the next to play.
    """

    def keeps_its_seat(side: int) -> tuple[bool, bool, int]:
        player = seating.sides[side - 1]
        return bool(player), player != COMPUTER, (side - (winner or 0)) % len(seating.sides)

    for side in sorted(_sides(seating), key=keeps_its_seat):
        if winner and side != winner and seating.waiting:
            challengers = seating.waiting[: max(1, len(seating.players_of(winner)))]
            seating = seating.with_players(side, ())
            for member in challengers:
                seating = seating.seated(member, side)
    return seating


def side_names(seating: Seating, scene: Scene) -> Names:
    """Each side's name, from its players. A free side keeps the name that it has."""
    names = list(_names_in(scene))
    for side in _sides(seating):
        if team := _team_name(seating.players_of(side)):
            names[side - 1] = team
        elif scene.opponent and len(names) > 2 and seating.sides[side - 1] == COMPUTER:
            names[side - 1] = name_of(scene.opponent)
    return tuple(names)


def _names_in(scene: Scene) -> Names:
    return for_sides(scene.players, scene.rules.sides)


def _free_sides(seating: Seating) -> list[int]:
    return [side for side in _sides(seating) if not seating.players_of(side)]


def _sides(seating: Seating) -> range:
    return range(1, len(seating.sides) + 1)


def _team_name(players: tuple[Member, ...]) -> str:
    names = [member.name for member in sorted(players) if member != COMPUTER]
    whole = _AND.join(names)
    return whole if len(whole) <= LONGEST_NAME else _AND.join(map(_shortened, names))


def _shortened(name: str) -> str:
    return name[:_SHORT_NAME].rstrip()


def _by_name(seating: Seating, member: Member, scene: Scene) -> Seating:
    for side, name in zip(_sides(seating), _names_in(scene), strict=False):
        if is_named_for(name, member) and seating.has_a_seat_at(side):
            return seating.seated(member, side)
    return seating


def is_named_for(side_name: str, member: Member) -> bool:
    return member.name == side_name or _is_one_of_a_pair(member.name, side_name)


def _is_one_of_a_pair(name: str, side_name: str) -> bool:
    pair = side_name.split(_AND) if _AND in side_name else []
    return name in pair or _shortened(name) in pair
