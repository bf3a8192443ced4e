"""Sets up a position in any game, and plays the computer's shot there as it is meant."""

from billiards_vr.api.self_play import play_to_rest
from billiards_vr.model.moves import PlaceMove
from billiards_vr.storage.scenes.reading import parse_scene


def scene_of(rules, balls, state=""):
    lines = "\n".join(f"{ball} = {list(place)}" for ball, place in balls.items())
    return parse_scene(f'rules = "{rules}"\n[balls]\n{lines}\n[state]\n{state}', "test")


def play_as_meant(planner, match, scene, player="strong"):
    """On the live table. Returns the plan, the events and the ruling."""
    match.load(scene)
    plan = planner.decide(match.snapshot(), player).plan
    if plan.place:
        play_to_rest(match, PlaceMove(plan.place))
    return plan, play_to_rest(match, plan.strike), match.state.ruling
