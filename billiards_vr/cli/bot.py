"""The `bot` command."""

import argparse
from contextlib import closing
from itertools import islice

from billiards_vr.api.room_bot import racks_in_a_room
from billiards_vr.api.totals import Totals, rack_as_json, rack_as_text
from billiards_vr.cli.output import print_line
from billiards_vr.model.players import Computer
from billiards_vr.net.invitation import Invitation
from billiards_vr.storage.scenes.scene import name_of


def play_in_a_room(options: argparse.Namespace) -> None:
    player, total = options.player, Totals()
    if not isinstance(player, Computer):
        player.load()
    racks = racks_in_a_room(player, options.name or name_of(player), Invitation.read(options.join))
    try:
        with closing(racks):
            for rack in islice(racks, options.racks):
                total = total.including(rack)
                as_json = rack_as_json(total.racks, rack, rack.scene.seed)
                print_line(as_json if options.json else rack_as_text(total.racks, rack))
    finally:
        if total.racks:
            print_line(total.to_json() if options.json else total.as_text())
