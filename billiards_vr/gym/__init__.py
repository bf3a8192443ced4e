"""Importing this registers the game's environments with Gymnasium. It needs the `gym` extra.

Their ids are public. The classes behind them are internal.
"""

import gymnasium

__all__: list[str] = []

_LONGEST_RACK = 200  # of the agent's shots

gymnasium.register("billiards_vr/PotOne-v0", f"{__name__}.pot_one:PotOneEnv")
for _game in ("EightBall", "NineBall"):
    gymnasium.register(
        f"billiards_vr/{_game}-v0", f"{__name__}.rack:{_game}Env", max_episode_steps=_LONGEST_RACK
    )
