"""Runs the table: starts its games, carries out requests, and says what happens."""

import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial

from billiards_vr.bar.autosave import Autosave
from billiards_vr.bar.coach import Coach
from billiards_vr.bar.computer import ComputerPlayer
from billiards_vr.bar.debrief import Debrief
from billiards_vr.bar.drill import DrillSession
from billiards_vr.bar.game_scenes import GameScenes
from billiards_vr.bar.held_balls import HeldBalls
from billiards_vr.bar.lineup import Lineup, after_a_request, after_leaving, side_names
from billiards_vr.bar.members import COMPUTER, SCRIPT, Member, Seating
from billiards_vr.bar.messages import Announcement, BallGone, BarMessage, Post, Ruled, TakenBack
from billiards_vr.bar.requests import (
    AddOrRemove,
    Bring,
    Forget,
    Hold,
    NewGame,
    Rematch,
    Resume,
    SeatRequest,
    StandAt,
    StartDrill,
    TableCommand,
    TableRequest,
    TryAgain,
)
from billiards_vr.match.live import LiveMatch
from billiards_vr.match.match import Match
from billiards_vr.match.script import ScriptError
from billiards_vr.match.setting_out import added_or_removed
from billiards_vr.match.state import MatchState
from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import (
    CONCESSIONS,
    Choice,
    ChooseMove,
    Move,
    PickMove,
    StrikeMove,
    WaitMove,
)
from billiards_vr.model.refusals import Refusal
from billiards_vr.model.space import Pose
from billiards_vr.opponent.planner_process import PlannerProcess
from billiards_vr.storage.record.results import Assist
from billiards_vr.storage.saves import SavedGame, SaveStore, new_name
from billiards_vr.storage.scenes.drills import drills
from billiards_vr.storage.scenes.scene import Scene


class TableSession:
    """The match and all that runs round it: the seats, the computer, the coach and saving.

    Only `Bar` calls `handle`. A scene, the computer, the coach and a drill make their moves through
    `submit`, as people do.
    """

    def __init__(
        self,
        scene: Scene,
        saves: SaveStore | None,
        submit: Callable[[Member, Move], Refusal | None],
        post: Post,
        is_online: bool = False,
    ) -> None:
        self._lineup = Lineup(scene) if is_online else None
        self.match = match = Match(replace(scene, moves=()) if scene.drill else scene)
        self._play_for_the_scene = partial(submit, SCRIPT)
        self.live = LiveMatch(match, self._play_for_the_scene)
        self._rng = random.Random(scene.seed)
        self.planner = PlannerProcess()
        self.computer = ComputerPlayer(match, self.planner, partial(submit, COMPUTER), post)
        self.coach = Coach(match, self.planner, submit, post)
        self.drill = self._drill_for(scene, post)
        self.seating = Seating().for_a_new_game(scene)
        self.held_balls = HeldBalls()
        self.autosave = Autosave(match, saves)
        self.events: tuple[Event, ...] = ()
        """What the balls did in the last frame."""
        self.games_started = 0
        self.debrief: Debrief | None = None
        self._post = post
        self._scenes = GameScenes(scene, is_online)
        self._announced: int | None = None  # the number of the last ruling that was announced
        self._in_play = len(match.state.in_play)
        self._poses: Mapping[Ball, Pose] = {}
        self._idle_state: MatchState | None = None

    @property
    def is_idle(self) -> bool:
        """Whether time would change nothing but the clock, until someone makes a request."""
        return self._idle_state is self.match.state

    def close(self) -> None:
        self.planner.close()
        self.match.close()

    def add_member(self, member: Member) -> list[BarMessage]:
        """Returns what the newcomer is to be told."""
        self.seating = self.seating.joined_by(member)
        if self._lineup:
            self._seat(self._lineup.with_a_newcomer(self.seating, member, self.match.scene))
            self._put_back_others_balls()
        if self.drill:
            return [self.drill.state.drill]
        is_unfinished = any(game.scene.rules.has_referee for game in self.autosave.others)
        return [Announcement.MATCH_UNFINISHED] if is_unfinished else []

    def remove_member(self, member: Member) -> None:
        self.return_held_balls(member)
        self._seat(after_leaving(self.seating, member))

    def return_held_balls(self, member: Member) -> None:
        """Put back any ball that they hold. Unlike a move of theirs, this claims no side."""
        self.match.finish_tick()
        for ball, holder in self.held_balls.holders.items():
            if holder == member:
                self.match.play(self.match.state.putting_back(ball), by=member.name)
                self._after_a_change()
        self.computer.note_place(member, None)

    def poses(self) -> Mapping[Ball, Pose]:
        self._poses = self.held_balls.poses(self.live, self.computer.carried)
        return self._poses

    def handle_seat_request(self, member: Member, request: SeatRequest) -> None:
        self._seat(after_a_request(self.seating, member, request))
        self._put_back_others_balls()

    def bring(self, game: Bring, starter: Member | None = None) -> None:
        self._start(
            game.scene, starter, SavedGame(new_name(), game.scene, datetime.now(), game.sheet)
        )

    def handle(self, member: Member, request: TableRequest) -> None:
        """Carry out a request, which must be one that `rights` allows."""
        match request:
            case NewGame():
                self._start(self._scenes.new(request, self._rng.getrandbits(32)), member)
            case Rematch(is_a_step_up) if self.debrief:
                scene = self.debrief.rematch(is_a_step_up, self._rng.getrandbits(32))
                self._start(scene, member, is_a_rematch=True)
            case TryAgain(number) if self.debrief:
                scene, review = self.debrief.practice_for(number)
                self._start(scene, member)
                self.coach.show(member, review)
            case Rematch() | TryAgain():
                pass
            case StartDrill(number):
                self._start(drills()[number], member)
            case Resume(name):
                saved = next(game for game in self.autosave.others if game.name == name)
                self._start(self._scenes.resumed(saved.scene), member, saved)
            case Bring():
                self.bring(request, member)
            case Forget(name):
                self.autosave.forget(name)
            case Hold(ball, at, turn):
                self.held_balls.move(ball, at, turn, self.match.state.held[ball].rotation)
            case StandAt(place):
                self.computer.note_place(member, place)
            case AddOrRemove(ball):
                self.match.rearrange(added_or_removed(self.match.state.position, ball))
            case TableCommand():
                self._handle_command(member, request)
            case _:
                self._play(member, request)
        if member in self.seating.people and _changes_the_table(request):
            self.autosave.note_play()
        self._after_a_change()

    def advance(self, seconds: float | None) -> None:
        """Let a frame's time pass. `seconds` is None while the table is paused."""
        if self.is_idle:
            self.live.idle(seconds or 0.0)
            return
        if seconds is not None:
            try:
                self.live.advance(seconds)
            except ScriptError as error:  # a player may have sunk a ball that the scene wanted
                self._post(error)
            if not self.live.is_scripted:
                self.computer.update(seconds, self.seating, self._poses)
        if self.debrief:
            self.debrief.update()
        self.events = tuple(self.match.take_events())
        if self.drill:
            self.drill.update(seconds or 0.0, self.events)
        elif self.events:
            self._announce_lost_balls()
        self._after_a_change()
        is_reviewing = self.debrief and self.debrief.is_reviewing
        is_played = self.match.scene.opponent or self.drill or self.live.is_scripted
        if not (self.events or is_reviewing or is_played) and self.match.is_idle:
            self._idle_state = self.match.state

    def save(self) -> None:
        if not self.drill:
            self.autosave.save()

    def _start(
        self,
        scene: Scene,
        starter: Member | None,
        saved: SavedGame | None = None,
        is_a_rematch: bool = False,
    ) -> None:
        self._post(Announcement.GAME_STARTED)
        self.computer.leave()
        self.held_balls.untwist()
        self.coach.cancel()
        if self.debrief and scene.rules.has_referee:
            self.debrief.stop()
        self.live.load(replace(scene, moves=()) if scene.drill else scene)
        self.match.trajectory, self.drill = None, self._drill_for(scene, self._post)
        seating = self.seating.for_a_new_game(scene)
        if starter and self._lineup:
            keeps_its_names = bool(saved) or is_a_rematch
            seating = self._lineup.for_a_game(self.seating, scene, starter, keeps_its_names)
        elif starter:
            seating = seating.claimed_by(starter, 1)
        self.games_started += 1
        self.autosave.begin(saved)
        self._seat(seating)
        if scene.drill:
            self._post(scene.drill)

    def _seat(self, seating: Seating) -> None:
        """Change the seating. Online that renames the sides, unless the match is over."""
        self.seating, match = seating, self.match
        if not self._lineup or match.state.is_over:
            return
        if (names := side_names(seating, match.scene)) != match.scene.players:
            scorer = self.autosave.scorer
            if scorer.sheet and self._lineup.has_a_substitute(match.scene, names, scorer.sheet):
                scorer.note_assist(Assist.SUBSTITUTE)
            match.rename(names)

    def _put_back_others_balls(self) -> None:
        """Take a ball in hand from someone who no longer plays for its side."""
        for holder in self.held_balls.holders.values():
            if not self.seating.may_play(holder, self.match.state.turn.player):
                self.return_held_balls(holder)

    def _change_players(self, lineup: Lineup) -> None:
        match, seating = self.match, lineup.after_a_ruling(self.seating, self.match)
        if match.scene.opponent and COMPUTER not in seating.sides:  # the list has its seat
            self._start(replace(match.snapshot(), opponent=None, balls=None), None)
        self._seat(seating)

    def _drill_for(self, scene: Scene, post: Post) -> DrillSession | None:
        if not scene.drill:
            return None
        return DrillSession(
            scene, self.match, self._play_for_the_scene, post, self._rng.getrandbits(32)
        )

    def _play(self, member: Member, move: Move) -> None:
        state = self.match.state
        if move != ChooseMove(Choice.STALEMATE):
            self._seat(self.seating.claimed_by(member, state.turn.player))
        elif self._lineup and not self._lineup.agrees(self.seating, member, state.ruling_number):
            self._post(Announcement.STALEMATE_PROPOSED)
            return
        if isinstance(move, ChooseMove) and move in CONCESSIONS:
            self._concede(member, move)
            return
        if isinstance(move, PickMove) and member in self.seating.people:
            self.held_balls.give(move.ball, member)
            if move.ball in state.held:
                return
        self.match.play(move, by=member.name)
        if self.drill and isinstance(move, StrikeMove):
            self.drill.note_stroke(move)

    def _concede(self, member: Member, move: ChooseMove) -> None:
        for holder in self.held_balls.holders.values():  # none can be put down afterwards
            self.return_held_balls(holder)
        side = self.seating.side_against_the_computer(member)
        if side and side != self.match.state.turn.player:
            self.match.concede_for(side, move.choice)
        else:
            self.match.play(move, by=member.name)

    def _handle_command(self, member: Member, command: TableCommand) -> None:
        match command:
            case TableCommand.UNDO if self.drill:
                self.drill.try_again()
            case TableCommand.UNDO:
                self.live.abandon_script()
                if isinstance(move := self.match.undo(), StrikeMove):
                    self._post(TakenBack(move))
                self._post(Announcement.UNDONE)
            case TableCommand.EXPORT:
                self.autosave.export()
            case TableCommand.DEMONSTRATE if self.drill:
                self.drill.demonstrate()
            case TableCommand.ASK_THE_COACH:
                if self.coach.asker != member:  # advice for someone else is not shown to them
                    self.coach.cancel()
                self.coach.ask(member)
            case TableCommand.REVIEW if self.debrief:
                self.debrief.review()

    def _announce_lost_balls(self) -> None:
        state = self.match.state
        for event in () if state.rules.has_referee or state.turn.is_won else self.events:
            if event.kind in (EventKind.POCKET, EventKind.OFF_TABLE):
                self._post(BallGone(event, state))

    def _after_a_change(self) -> None:
        """Bring the seats and hands up to date, announce any new ruling, and save."""
        self._idle_state = None
        if self._lineup and self.match.state.ruling_number != self._announced:
            self._change_players(self._lineup)
        state = self.match.state
        self.held_balls.keep_only(state.held)
        if len(state.in_play) > self._in_play:  # a new rack
            self.held_balls.untwist()
        self._in_play = len(state.in_play)
        if is_new_ruling := state.ruling_number != self._announced:
            self._announced = state.ruling_number
            if state.turn.is_won:
                self._post(Announcement.RACK_ENDED)
            elif state.rules.has_referee:
                self._post(Ruled(state, self.live.is_scripted))
        self.save()
        if is_new_ruling and state.is_over and (sheet := self.autosave.scorer.sheet):
            if self.debrief:
                self.debrief.stop()
            self.debrief = Debrief(self.match, sheet, self.planner)


def _changes_the_table(request: TableRequest) -> bool:
    is_a_move = isinstance(request, Move | AddOrRemove) and not isinstance(request, WaitMove)
    return is_a_move or request is TableCommand.UNDO
