"""Does what a button of the menu, or a key, asks for."""

import unicodedata
from collections.abc import Hashable
from typing import TYPE_CHECKING

from billiards_vr.arcade.seats import NameSeat
from billiards_vr.game.actions import (
    Adjust,
    Confirm,
    Deed,
    Forget,
    Page,
    Rename,
    Resume,
    Select,
    SetUp,
    Shift,
    Start,
    StartDrill,
    Type,
)
from billiards_vr.game.seats import is_computers_turn
from billiards_vr.match.drills import drills
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import Command
from billiards_vr.model.moves import Choose, Declaration
from billiards_vr.model.space import Rotation, Vec3
from billiards_vr.storage.players import LONGEST_NAME, is_writable
from billiards_vr.storage.settings.values import Skill

if TYPE_CHECKING:
    from billiards_vr.game.game import Game


def obey(game: "Game", command: Command) -> None:
    menu, host, cue = game.menu, game.host, game.cue
    match command:
        case Command.MENU if menu.page:
            menu.close()
        case Command.MENU:
            menu.open(Page.MAIN, game.in_headset)
            game.learn({Skill.MENU})
        case Command.HELP if menu.page in (Page.HELP, Page.CUE_HELP):
            menu.close()
        case Command.HELP:
            menu.open(Page.CUE_HELP if cue.is_up else Page.HELP, game.in_headset)
        case Command.GO_TO_CUE_BALL:
            do(game, Deed.GO_TO_CUE_BALL)
            game.learn({Skill.GO_TO_CUE_BALL})
        case Command.RECENTRE:
            do(game, Deed.RECENTRE)
        case Command.CANCEL if menu.page is Page.CALL:
            menu.close()
        case _ if menu.page:
            pass
        case Command.CUE if game.screens.attended:
            game.screens.leave()
        case _ if game.screens.attended:  # its keys must not reach the pool table
            pass
        case Command.CUE if screen := game.screens.within_reach:
            game.screens.step_up(screen, game.in_headset)
        case Command.CUE:
            do(game, Deed.CUE)
        case Command.REPLAY if host.replay and host.replay.is_slow:
            host.replay = None
        case Command.REPLAY:
            host.start_replay(is_slow=host.replay is not None)
        case Command.UNDO:
            host.undo()
        case Command.COACH:
            do(game, Deed.DEMONSTRATE if host.tutor else Deed.COACH)
        case Command.GUIDE:
            do(game, Adjust("guide"))
            game.news.tell(f"Aim guide: {game.settings.guide.replace('-', ' ')}.")
        case Command.SHOOT | Command.OVERHEAD if not cue.camera:
            game.news.tell("Take up the cue first, with C.")
        case Command.OVERHEAD if cue.camera:
            cue.camera.is_overhead = not cue.camera.is_overhead
        case Command.CENTRE_TIP:
            cue.desk.centre()
        case Command.CANCEL if cue.desk.pull is not None:
            cue.desk.pull = None
        case Command.CANCEL if cue.camera or game.match.refereeing:
            _ask_to_call(game)


def do(game: "Game", action: Hashable, side: int = 1) -> None:
    """`side` is the hand that pressed."""
    menu, host = game.menu, game.host
    match action:
        case Page():
            menu.page = action
        case Confirm():
            menu.question, menu.asked_on, menu.page = action, menu.page or Page.MAIN, Page.SURE
        case Adjust(setting, steps):
            game.settings = game.settings.adjusted(setting, steps)
            if setting == "seated":
                game.travel.measure_height()
        case Select(setting, value):
            game.settings = game.settings.changed(**{setting: value})
        case Shift(away, left):
            game.walker.slide(Rotation.facing(game.head.heading).apply(Vec3(-away, -left)))
        case SetUp(rules):
            menu.rules, menu.page = rules, Page.MATCH
        case Rename(player):
            menu.naming, menu.draft, menu.page = action, "", Page.NAME
            menu.old_name = game.settings.players[player - 1]
        case NameSeat(seat) if (screen := game.screens.attended) and screen.draft:
            menu.open(Page.NAME, game.in_headset)
            menu.naming, menu.draft, menu.old_name = action, "", screen.draft[seat].name
        case Type(letters):
            _type(game, letters)
        case Forget(name):
            host.forget(name)
            menu.page = Page.RESUME
        case Ball():
            host.add_or_remove(action)
        case Deed.TURN_THE_LEAF:
            menu.leaf += 1
        case Deed.TURN_LEFT | Deed.TURN_RIGHT:
            game.travel.snap_turn(game.settings.snap_turn * (1 if action is Deed.TURN_LEFT else -1))
        case Deed.SHOW_HINTS:
            game.settings = game.settings.changed(learned=())
        case Deed.QUIT:
            game.wants_to_quit = True
        case Deed.PLAY_ON:
            menu.close()
        case Deed.USE_THE_HEADSET:
            menu.asks_for_the_headset = True
            menu.close()
        case _:
            game.screens.leave()
            _do_at_the_table(game, action, side)
            menu.close()


def _do_at_the_table(game: "Game", action: Hashable, side: int) -> None:
    host, travel = game.host, game.travel
    match action:
        case Start(rules):
            host.new_game(rules, game.settings)
        case StartDrill(number):
            host.start(drills()[number])
        case Resume(name):
            host.start(next(saved.scene for saved in host.saved_games if saved.name == name), name)
        case Choose():
            host.play(action)
        case Declaration():
            game.cue.calling.choose(action)
            game.news.tell(f"You call a {action.replace('-', ' ')}.")
        case Deed.CALL_BY_AIM:
            game.cue.calling.choose(None)
        case Deed.CUE:
            game.take_or_leave_the_cue(int(not (game.in_headset and game.settings.left_handed)))
        case Deed.REPLAY | Deed.SLOW_MOTION:
            host.start_replay(is_slow=action is Deed.SLOW_MOTION)
        case Deed.UNDO:
            host.undo()
        case Deed.EXPORT:
            host.export()
        case Deed.DEMONSTRATE if host.tutor:
            host.replay = None
            host.tutor.demonstrate()
        case Deed.COACH:
            _consult_the_coach(game, side)
        case Deed.TELEPORT:
            travel.aim_by_trigger(side)
            game.news.tell(f"Point at the floor. {game.controller.trigger}: go there")
        case Deed.GO_TO_CUE_BALL:
            travel.go_behind_the_cue_ball(game.match.world.places(), game.match.targets)
        case Deed.RECENTRE:
            travel.face((0.0, 0.0), standing=game.head.position.plan)
            travel.measure_height()
    is_for_a_cue = game.host.tutor or game.match.refereeing
    if isinstance(action, Start | StartDrill | Resume) and is_for_a_cue and not game.cue.is_up:
        _do_at_the_table(game, Deed.CUE, side)


def _consult_the_coach(game: "Game", side: int) -> None:
    coach, game.host.replay = game.host.coach, None
    if not coach.advice:
        coach.ask()
        return
    if not game.cue.is_up:
        _do_at_the_table(game, Deed.CUE, side)
    game.cue.take_up(coach.advice.plan)


def _ask_to_call(game: "Game") -> None:
    refereeing = game.match.refereeing
    if is_computers_turn(game.match):
        game.news.tell("Wait for your turn.")
    elif refereeing and refereeing.is_watching:
        game.news.tell("Wait for the balls to stop.")
    elif refereeing and refereeing.turn.choices:
        game.menu.open(Page.CHOICE, game.in_headset)
    elif game.cue.calling.declaration_on_offer:
        game.menu.open(Page.CALL, game.in_headset)
    else:
        game.news.tell("This shot needs no call.")


def _type(game: "Game", letters: str) -> None:
    menu = game.menu
    for letter in letters:
        if letter == "\r":
            _rename(game, " ".join(menu.draft.split()) or menu.old_name)
            return
        longer = unicodedata.normalize("NFC", menu.draft + letter)
        if letter == "\b":
            menu.draft = menu.draft[:-1]
        elif is_writable(letter) and len(longer) <= LONGEST_NAME:
            menu.draft = longer


def _rename(game: "Game", name: str) -> None:
    menu = game.menu
    if isinstance(menu.naming, Rename):
        names = list(game.settings.players)
        names[menu.naming.player - 1] = name
        game.settings, menu.page = game.settings.changed(players=tuple(names)), Page.MATCH
    else:
        if screen := game.screens.attended:
            screen.rename(menu.naming.seat, name)
        menu.close()
