"""The wall screens across the network: the room's feed for each member, and their mirror of it."""

from billiards_vr.net.screens.feed import ScreenFeed
from billiards_vr.net.screens.mirror import ScreenMirror
from billiards_vr.net.screens.update import ScreenUpdate

__all__ = ["ScreenFeed", "ScreenMirror", "ScreenUpdate"]
