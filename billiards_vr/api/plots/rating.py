"""Draws the player's rating over time, among the computer's levels. Needs the `plot` extra."""

from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path

from matplotlib import dates, rc_context
from matplotlib.figure import Figure

from billiards_vr.api.plots.table_plan import CLOTH, WOOD
from billiards_vr.storage.record.queries import RatingPoint
from billiards_vr.storage.record.rating import LEVEL_RATINGS

_INCHES = (11.0, 6.6)
_MOST_DOTS = 100
_LEAST_MARGIN = timedelta(minutes=10)
_LINE = "#1d5c48"


def plot_rating(points: Sequence[RatingPoint], path: Path) -> None:
    """`points` must not be empty."""
    figure = Figure(_INCHES, dpi=120, layout="tight")
    axes, last = figure.add_subplot(), points[-1]
    in_time = sorted(points, key=lambda point: point.when)  # a clock may have been put back
    times = [point.when.replace(tzinfo=None) for point in in_time]  # as the player's clock had it
    days = dates.date2num(times)  # type: ignore[no-untyped-call]
    low, high = ([p.points + sign * p.deviation for p in in_time] for sign in (-1, 1))
    axes.fill_between(
        days, low, high, color=CLOTH, alpha=0.4, linewidth=0, label="Give or take one deviation"
    )
    if len(points) == 1:  # a band of no width would not be seen
        axes.vlines(days, low, high, color=CLOTH, alpha=0.4, linewidth=12)
    dot = "o" if len(points) <= _MOST_DOTS else ""
    ratings = [point.points for point in in_time]
    axes.plot(days, ratings, color=_LINE, marker=dot, markersize=4, linewidth=1.3, label="Rating")
    for rating in LEVEL_RATINGS.values():
        axes.axhline(rating, color=WOOD, linewidth=0.8, linestyle=(0, (4, 3)))
    names = [f"{level.capitalize()} {rating}" for level, rating in LEVEL_RATINGS.items()]
    axes.secondary_yaxis("right").set_yticks([*LEVEL_RATINGS.values()], names, color=WOOD)
    margin = max(_LEAST_MARGIN, 0.02 * (max(times) - min(times))) / timedelta(days=1)
    axes.set_xlim(min(days) - margin, max(days) + margin)
    locator = dates.AutoDateLocator()  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    matches = f"{len(points):,} rated match{'es' * (len(points) > 1)}"
    axes.set(title=f"Your rating: {last.points:.0f}, after {matches}", ylabel="Rating")
    axes.legend(loc="upper left", bbox_to_anchor=(0, -0.06), ncols=2, frameon=False)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path)
