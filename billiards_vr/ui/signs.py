"""The signs in a headset: the guided minute's step, the news and the hints."""

import math
from collections.abc import Iterable

from billiards_vr.model.controllers import ControllerKind, ControlPicture
from billiards_vr.model.frames import ButtonNames
from billiards_vr.model.panels import Form, Mount
from billiards_vr.model.sight import Subject
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.player.hand import Hand
from billiards_vr.player.player import Player
from billiards_vr.player.pointing import Pointing
from billiards_vr.ui.controller_hints import Caption, controller_hints
from billiards_vr.ui.guided_minute import GuidedMinute, Instruction
from billiards_vr.ui.online.notes import RoomNote
from billiards_vr.ui.sign_forms import Illustrated, hints_form, news_form, notes_form, step_form
from billiards_vr.ui.sign_places import FloatingPlace, HandPlace, angle_between
from billiards_vr.ui.state import SignsState, SignState
from billiards_vr.ui.subjects import attended_screen, heads, scoreboard, the_play

_NO_SIGNS = SignsState()
_CHECKED_EVERY = 3  # frames, for whether a sign that hangs still is in the way
_READING, _IN_VIEW = math.radians(18), math.radians(35)  # from the gaze, of the scoreboard
_BOARD_FILLS_THE_VIEW = 1.8  # m from its middle
_UP_AND_LEFT = Rotation.facing(math.radians(14), math.radians(22))
_FROM_THE_HEAD = Mount(Pose(_UP_AND_LEFT.apply(Vec3(0.6, 0.0, 0.0))), 0.4)


def before_the_eyes(notes: tuple[RoomNote, ...], head: Pose) -> SignState:
    """The only sign that follows the head, since a live microphone must never be out of sight."""
    return SignState(notes_form(notes), _FROM_THE_HEAD.carried_by(head))


class Signs:
    """Places the signs. Each keeps clear of the shot, and of those before it in `SignsState`."""

    def __init__(self, player: Player) -> None:
        self.state = _NO_SIGNS
        self.pointing = Pointing()
        """At the guided minute's step."""
        self._player = player
        walker = player.walker
        self._floating = (
            FloatingPlace(walker, left=0, up=10),
            FloatingPlace(walker, left=0, up=12),
            FloatingPlace(walker, left=10, up=10),
        )
        self._by_the_hands = HandPlace(walker, 0), HandPlace(walker, 1)
        self._left_names: ButtonNames | None = None
        self._settled_for: object = None
        self._asked: object = None  # for signs that hang still
        self._step: tuple[object, Form] | None = None  # after what it was made from
        self._unchecked = 0  # frames
        self._is_in_use = False

    def hide(self) -> None:
        if self._is_in_use:
            self.state, self.pointing, self._settled_for = _NO_SIGNS, Pointing(), None
            self._is_in_use = False
            for place in self._floating:
                place.forget()

    def take_a_press(self) -> bool:
        """Whether Skip was pressed. That pull of the trigger then does nothing else."""
        step, hands = self.state.guided_step, self._player.hands
        if not (step and step.form.buttons):
            if any(self.pointing.places):
                self.pointing = Pointing()
            return False
        if pressed := self.pointing.update(step.form, step.mount, hands):
            hands[pressed[1]].was_just_pulled = False
        return bool(pressed)

    def update(self, news: str, guided: GuidedMinute, faces: tuple[Vec3, ...]) -> None:
        player, cue = self._player, self._player.cue
        if left := player.hands[0].buttons:
            self._left_names = left.names
        is_busy = guided.is_running or player.travel.arc or player.screens.attended
        hints = ((), ()) if is_busy else (self._hints(0), self._hints(1))
        if not (news or guided.instruction or any(hints)):
            self.hide()
            return
        self._unchecked += 1
        asked = news, guided.instruction, hints, cue.is_up, player.walker.spot, *self.pointing.lit
        if self._settled_for and asked == self._asked and self._unchecked < _CHECKED_EVERY:
            return
        step = self._form_of_a_step(guided.instruction) if guided.instruction else None
        # With the cue up, one hand is behind the player and the other is in the shot.
        floating = (
            step,
            news_form(news) if news and not self._reads_the_result() else None,
            self._form_of((*hints[1], *hints[0])) if cue.is_up else None,
        )
        held = (None, None) if cue.is_up else tuple(map(self._form_of, hints))
        if not (any(floating) or any(held)):
            self.hide()
            return
        self._asked, self._unchecked = None if any(held) else asked, 0
        palms = [_palm(hand) for hand in player.hands]
        shot = cue.pose, cue.address, cue.guide.lines, player.link.state.match, player.balls
        screen = player.screens.attended
        things = player.head, palms, shot, screen and screen.name, faces
        if (case := (floating, held, things, tuple(self.pointing.lit))) == self._settled_for:
            return
        subjects = [*heads(faces), *attended_screen(player), *the_play(player)]
        signs = self._float(floating, subjects)
        for place, form, palm in zip(self._by_the_hands, held, palms, strict=True):
            mount = None
            if form and palm:
                mount = place.find(form.box, palm, subjects)
            signs.append(SignState(form, mount) if form and mount else None)
            if form and mount:
                subjects.insert(0, Subject(mount.corners(form.box)))
        self._is_in_use = True
        if (state := SignsState(*signs)) != self.state:
            self.state = state
        is_settled = all(s or not f for s, f in zip(signs, (*floating, *held), strict=True))
        is_searching = any(place.is_searching for place in self._floating)
        self._settled_for = case if is_settled and not is_searching else None

    def _float(
        self, forms: Iterable[Form | None], subjects: list[Subject]
    ) -> list[SignState | None]:
        """Place the floating signs. Each that finds a place is added to `subjects`."""
        signs: list[SignState | None] = []
        may_search = True  # one at a time, since each must keep clear of the one before
        for place, form in zip(self._floating, forms, strict=True):
            is_the_step, sign = not signs, None
            if form:
                in_sight = [*self._scoreboard(is_the_step), *subjects]
                if found := place.find(form.box, in_sight, may_search):
                    mount, outline = found
                    sign = SignState(form, mount, tuple(self.pointing.lit) if is_the_step else ())
                    subjects.insert(0, outline)
                may_search &= not place.is_searching
            else:
                place.forget()
            signs.append(sign)
        return signs

    def _scoreboard(self, is_for_the_step: bool) -> list[Subject]:
        """News and hints may cover it, unless the player is looking at it from across the room."""
        is_read = is_for_the_step or (
            not self._player.cue.is_up
            and self._faces_the_board(_READING)
            and self._way_to_the_board.length > _BOARD_FILLS_THE_VIEW
        )
        return [scoreboard(self._player.walker.layout)] if is_read else []

    @property
    def _way_to_the_board(self) -> Vec3:
        corners = scoreboard(self._player.walker.layout).corners
        return corners[0].toward(corners[2], 0.5) - self._player.head.position

    def _faces_the_board(self, within: float) -> bool:
        return angle_between(self._way_to_the_board, self._player.head.forward) < within

    def _reads_the_result(self) -> bool:
        """Whether they face a scoreboard that shows the result, as the sign would."""
        return self._player.link.state.match.turn.is_won and self._faces_the_board(_IN_VIEW)

    def _hints(self, side: int) -> tuple[Caption, ...]:
        player = self._player
        hand = player.hands[side]
        if hand.carry or not hand.buttons or (player.cue.is_up and player.link.is_waiting):
            return ()
        palm = _palm(hand)
        if not (player.cue.is_up or (palm and HandPlace.is_in_view(palm, player.head))):
            return ()
        return controller_hints(side, hand.buttons.names, player.settings, player.cue)

    def _form_of_a_step(self, told: Instruction) -> Form:
        hand = self._player.hands[told.caption.side].buttons
        case = told, hand and hand.names, self._left_names
        if not self._step or self._step[0] != case:
            how = self._illustrated(told.caption)
            self._step = case, step_form(told.heading, how, told.may_be_skipped)
        return self._step[1]

    def _form_of(self, hints: tuple[Caption, ...]) -> Form | None:
        return hints_form(tuple(map(self._illustrated, hints))) if hints else None

    def _illustrated(self, caption: Caption) -> Illustrated:
        words, side, control = caption
        hand = self._player.hands[side].buttons
        if not (control and hand):
            return words, None
        kind = ControllerKind.with_buttons(hand.names, self._left_names)
        return words, ControlPicture(kind, side == 0, control)


def _palm(hand: Hand) -> Vec3 | None:
    return (hand.input.palm or hand.input.pose).position if hand.input else None
