"""How the computer plays ten-ball: as it plays nine-ball, but for the beginner's aim."""

from dataclasses import replace

from billiards_vr.model.players import Computer, Level
from billiards_vr.opponent.levels import Ability
from billiards_vr.opponent.playbook import Playbook

_TRUER = 0.65  # no fluke counts here, and with its usual error it would seldom keep the table


class TenBallPlaybook(Playbook):
    def ability(self, player: Computer) -> Ability:
        usual = super().ability(player)
        if player is not Level.BEGINNER:
            return usual
        error = replace(usual.error, aim=usual.error.aim * _TRUER, tip=usual.error.tip * _TRUER)
        return replace(usual, error=error, nerves=usual.nerves / _TRUER)  # no truer on the 10
