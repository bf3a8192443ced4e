"""The commands that draw the bar offscreen: `screenshot` and `video`."""

import argparse
import math
from importlib.util import find_spec

from billiards_vr.cli.commands import refuse_play_options
from billiards_vr.cli.interrupts import loading
from billiards_vr.cli.output import check_picture, drafting, writing
from billiards_vr.errors import UserError
from billiards_vr.storage.crash_reports import scene_for_crash_report
from billiards_vr.storage.scenes.reading import load_scene
from billiards_vr.storage.scenes.scene import Scene

SIZE, GIF_SIZE = (1280, 720), (640, 360)


def screenshot(options: argparse.Namespace) -> None:
    refuse_play_options(options)
    scene = _scene_of(options)
    check_picture(options.out, (".png", ".jpg", ".jpeg"))
    if options.at < math.inf and not scene.moves:
        raise UserError("--at is a time in a scene's last move: give a --scene that has moves")
    with loading():
        from billiards_vr.app.screenshot import screenshot as render

    with writing(options.out), scene_for_crash_report(scene):
        render(scene, options.view, options.size, options.out, options.at)


def video(options: argparse.Namespace) -> None:
    refuse_play_options(options)
    if options.scene is None:
        raise UserError("video needs --scene FILE, whose moves it films")
    scene, is_gif = _scene_of(options), options.out.suffix.lower() == ".gif"
    check_picture(options.out, (".mp4", ".gif"), "film")
    if not scene.moves:
        raise UserError(f"{scene.name}: has no moves to film; `screenshot` draws a still table")
    if not find_spec("av"):
        raise UserError("video needs PyAV, which the downloads leave out: pip install av")
    with loading():
        from billiards_vr.app.film import film_of
        from billiards_vr.app.video import pictures_to_draw, write_video
        from billiards_vr.cli.progress import progress_bar

    size = options.size or (GIF_SIZE if is_gif else SIZE)
    with scene_for_crash_report(scene), drafting(options.out) as draft:
        film = film_of(scene, options.view, options.fps)
        with progress_bar(pictures_to_draw(film, is_gif), "Drawing") as advance:
            write_video(film, size, draft, is_gif, advance)


def _scene_of(options: argparse.Namespace) -> Scene:
    if options.scene is None:
        return Scene.on(options.table or Scene.table)
    return load_scene(options.scene, options.table)
