"""One table gives the keys, their hints and their help."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from panda3d.core import ButtonEvent

from billiards_vr.input.keys import Keys
from billiards_vr.model.bindings import KEY_ACTIONS, KEYS, LATER_ACTIONS, Bindings, KeyAction
from billiards_vr.model.frames import PASTE, AimInput, Command
from billiards_vr.storage.settings.file import load_settings, save_settings
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.actions import HELP_PAGES, Page
from billiards_vr.ui.key_hints import key_hints
from tests.support.player import Player

CHANGES = st.lists(st.tuples(st.sampled_from(KeyAction), st.sampled_from(KEYS)), max_size=12)
NO_EFFECT = frozenset(), (0.0, 0.0), AimInput(), False
PANDAS_NAMES = {"shift": "rshift", "ctrl": "lcontrol", "alt": "lalt"} | {
    way: f"arrow_{way}" for way in ("left", "right", "up", "down")
}


def rebound(changes):
    bindings = Bindings()
    for action, key in changes:
        bindings = bindings.rebound(action, key)
    return bindings


def effect(bindings, key):
    keys = Keys()
    keys.bind(bindings)
    name = PANDAS_NAMES.get(key, key.replace("page-", "page_"))
    keys.read([(ButtonEvent.T_raw_down, name)], 0.01, is_typing=False)
    assert keys.pressed == key
    return frozenset(keys.commands), keys.walk, keys.aim((0.0, 0.0)), keys.is_talk_held


def words(panel):
    return [cell.words for cell, _ in panel.cells()]


def test_every_action_does_something_of_its_own():
    effects = {effect(Bindings(), info.usual_key) for info in KEY_ACTIONS.values()}
    assert len(effects - {NO_EFFECT}) == len(KeyAction)


@given(CHANGES)
def test_an_action_follows_its_key_and_no_key_has_two(changes):
    bindings = rebound(changes)
    assert len(set(bindings.keys)) == len(KeyAction)
    for action, key in changes[-1:]:
        assert effect(bindings, key) == effect(Bindings(), KEY_ACTIONS[action].usual_key)
    spare = next(key for key in KEYS if key not in bindings.keys)
    assert effect(bindings, spare) == NO_EFFECT


def test_the_help_names_every_actions_key():
    player = Player()
    for action in KeyAction:
        player.game.player.settings = Settings(keys=Bindings().rebound(action, "f11"))
        assert any("F11" in cell for page in HELP_PAGES for cell in words(player.game.panel(page)))


def test_the_hints_name_the_players_own_keys_as_their_keyboard_prints_them():
    player = Player(keys={"cue": "enter"})
    player.game.player.keyboard_letters = {"w": "z", "a": "q", "q": "a", "z": "w"}
    assert key_hints(player.game.client)[:3] == (
        "ZQSD: walk",
        "Mouse: look",
        "Enter: take up the cue",
    )
    player.key(Command.SHOOT)
    assert player.game.notice == "Take up the cue first, with Enter."


def test_a_key_is_changed_in_the_menu_and_one_in_use_is_swapped():
    player = Player()
    game = player.game
    player.press("Settings", "Mouse and keys", "Change the keys", "Space")
    player.frame(pressed="caps_lock")
    assert "That key cannot be used. Press another." in words(game.menu.panel)
    player.frame(pressed="h", commands={Command.HELP})
    assert game.menu.page is Page.KEYS
    assert "H was in use, so \u201cHelp\u201d is now Space." in words(game.menu.panel)
    assert game.player.settings.model_dump()["keys"] == {"shoot": "h", "help": "space"}
    player.press("C")
    player.frame(pressed="escape", commands={Command.MENU})
    player.frame(pressed="j")
    assert (game.menu.page, game.player.keys[KeyAction.CUE]) == (Page.KEYS, "C")
    player.press("Reset", "Yes")
    assert game.player.settings.keys == Bindings()


@settings(max_examples=15)
@given(CHANGES, CHANGES)
def test_any_keys_are_read_back(tmp_path_factory, first, second):
    path, before = tmp_path_factory.mktemp("keys") / "settings.toml", Settings()
    for changes in (first, second):
        after = before.changed(keys=rebound(changes)).adjusted("volume", -1)
        save_settings(path, before, after)
        assert load_settings(path) == (after, None)
        before = after


@pytest.mark.linux  # it reads the clone, and the tests of the Windows download have none
def test_the_manual_lists_every_action_and_its_example_is_read(tmp_path):
    page = (Path(__file__).parents[2] / "docs/playing.md").read_text("utf-8")
    assert [action for action in KeyAction if f"`{action}`" not in page] == []
    (path := tmp_path / "settings.toml").write_text(re.findall("```toml\n(.*?)```", page, re.S)[0])
    assert load_settings(path)[0].keys.by_action[KeyAction.HURRY] == "space"


@given(st.permutations(KEYS))
def test_a_file_from_before_the_microphone_keeps_all_its_keys(order):
    older = [action.value for action in KeyAction if action not in LATER_ACTIONS]
    for keys in (dict(zip(older, order, strict=False)), {"shoot": "m", "cue": "y", "undo": "p"}):
        bindings = Settings(keys=keys).keys
        assert keys.items() <= bindings.by_action.items()
        assert len(set(bindings.keys)) == len(KeyAction)
        assert Settings(keys=Settings(keys=keys).model_dump()["keys"]).keys == bindings


@pytest.mark.parametrize("modifier", ["lcontrol", "rmeta"])
def test_typing_pastes_and_neither_talks_nor_unmutes(modifier):
    keys = Keys()
    held = [(ButtonEvent.T_raw_down, name) for name in ("y", "m", modifier)]
    keys.read([*held, (ButtonEvent.T_down, "v")], 0.01, is_typing=True)
    assert (keys.typed, keys.commands, keys.is_talk_held) == (PASTE, set(), False)


def test_saving_keeps_the_comments_among_the_keys(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('[keys]\n# mine\nAim-Left = "Page Up" # here\nundo = "U"\n')
    before, _ = load_settings(path)
    keys = before.keys.rebound(KeyAction.AIM_LEFT, "home").rebound(KeyAction.UNDO, "z")
    save_settings(path, before, before.changed(keys=keys))
    assert path.read_text().endswith('[keys]\n# mine\nAim-Left = "home" # here\n')
    assert load_settings(path) == (before.changed(keys=keys), None)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('keys.shoot = "c"', "'c' is the key for both cue and shoot"),
        ('keys = { undo = "u", replay = "U" }', "'u' is the key for both replay and undo"),
        ('keys.shoot = "spcae"', "shoot: unknown key 'spcae'; did you mean 'space'"),
        ('keys.shot = "j"', "unknown action 'shot'; did you mean 'shoot'"),
        ('keys.shoot = "Esc"', "shoot cannot be Esc"),
        ('keys.shoot = "\u00e9"', "is not a key of a US keyboard"),
        ("keys.shoot = 5", "shoot must be a key's name in quotes, not 5"),
        ('keys = { undo = "u", Undo = "j" }', "undo is given twice"),
        ('keys = "wasd"', "must be a table of actions and their keys"),
    ],
)
def test_a_bad_or_doubled_key_is_named_and_the_file_is_kept(tmp_path, line, cause):
    (path := tmp_path / "settings.toml").write_text(line, "utf-8")
    assert re.search(f"keys: .*{re.escape(cause)}", load_settings(path)[1])
    assert (tmp_path / "settings.damaged-1.toml").read_text("utf-8") == line
