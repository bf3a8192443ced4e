"""The worker process. It receives a scene and a question, and sends back the planner's answer."""

from functools import partial

from billiards_vr.errors import UserError
from billiards_vr.model.moves import StrikeMove
from billiards_vr.opponent.planner import Planner
from billiards_vr.opponent.planner_process import PlanningError, Question
from billiards_vr.opponent.plans import Advice, Decision
from billiards_vr.opponent.review import ShotReview
from billiards_vr.storage.crash_reports import report, scene_for_crash_report
from billiards_vr.storage.saves import data_folder
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.worker_process import serve

_Answer = Decision | Advice | ShotReview | PlanningError


def _answer(planner: Planner, scene: Scene, question: Question) -> _Answer:
    try:
        if isinstance(question, StrikeMove):
            with scene_for_crash_report(scene, f"In the worker, reviewing {question}"):
                return planner.review(scene, question)
        with scene_for_crash_report(scene, f"In the worker, thinking as the {question or 'coach'}"):
            return planner.decide(scene, question) if question else planner.advise(scene)
    except UserError as error:  # a bot's
        return PlanningError(str(error))
    except Exception as error:
        return PlanningError(report(error, data_folder()))


if __name__ == "__main__":
    serve(partial(_answer, Planner()))
