"""Every sound that there is. Each is named as its files are."""

from enum import StrEnum


class Sound(StrEnum):
    SOFT_CLICK = "soft-click"
    CLICK = "click"
    HARD_CLICK = "hard-click"
    TIP = "tip"
    MISCUE = "miscue"
    CUSHION = "cushion"
    POCKET = "pocket"
    FLOOR = "floor"
    ROLLING = "rolling"
    FIRE = "fire"
    ROOM = "room"
    WIN = "win"
    COUNTDOWN = "countdown"
    RUMBLE = "rumble"
    THUD = "thud"
    PIN = "pin"
    CARD = "card"
    SPLASH = "splash"
    CHIME = "chime"
