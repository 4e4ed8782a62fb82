"""A crowd of funds, and the paths that their records take."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.data.patterns import Floats
from mlviz.figures.scene import Area, Axis, Dots, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.geometry.box import Box
from mlviz.lessons.multiple_testing.compute.lucky_funds import Market, Mask, Years

CROWD_PIXELS = 360
# More counts than this would run into each other on a phone.
COUNTS_SHOWN = 5


def crowd_panel(leaders: Mask, followed: int | None, unbeaten: int, chance: str) -> Panel:
    """A dot for each fund, to click. `followed` counts from 0."""
    side = math.ceil(math.sqrt(len(leaders)))
    row, column = np.divmod(np.arange(len(leaders)), side)
    spots, pitch = np.column_stack([column, -row]), min(CROWD_PIXELS / side, 40)
    picks = [{"fund": fund + 1} for fund in range(len(leaders))]
    # The fewer the leaders, the more room each has to stand out.
    size = float(np.clip(110 / math.sqrt(leaders.sum()), 0.75 * pitch, max(20, 0.75 * pitch)))
    marks: list[Mark] = [
        Dots(spots, MUTED, size=0.55 * pitch, opacity=0.45, picks=picks),
        Dots(spots[leaders], FOCUS, size=size),
    ]
    if followed is not None:
        marks.append(Dots(spots[followed], SAMPLE, size=size + 8, opacity=0.35))
        marks.append(Dots(spots[followed], SAMPLE, size=size + 8, hollow=True))
    edge = 0.5 + side / 40
    middle, bottom = (side - 1) / 2, -row[-1] - edge
    band = 0.19 * (side - 1 + 2 * edge)
    marks.append(Label(middle, bottom - 0.3 * band, chance, INK, 34, bold=True))
    words = "chance that some fund has a perfect record"
    marks.append(Label(middle, bottom - 0.75 * band, words, INK, 18))
    box = Box(-edge, bottom - band, side - 1 + edge, edge)
    title = f"{len(leaders):,} funds" if len(leaders) > 1 else "One fund"
    return Panel("funds", title, box, marks, caption=f"{unbeaten:,} with a perfect record")


def paths_panel(market: Market, today: int, year: int, followed: int | None) -> Panel:
    """Each fund's lead up to `year`. Past `today`, only the leaders and the followed fund go on."""
    leads, last = market.leads, len(market.wins) - 1
    low = min(leads[: today + 1].min(), leads[:, market.leaders(today)].min())
    if followed is not None:
        low = min(low, leads[:, followed].min())
    pad = 0.04 * (last - low)
    # Room for the winners to go on winning.
    high = max(leads[today].max() + last - today, leads[: today + 1].max()) + pad
    box = Box(-0.08 * last, float(low - pad), 1.2 * last, float(high))
    marks: list[Mark] = [
        Area(shapely.box(today, box.y_min, box.x_max, box.y_max), MUTED, 0.09),
        Label(box.x_min, high, "The record", INK, 17, "start", True, (10, -16)),
        Label(today, box.y_min, "What came next", INK, 17, "start", True, (10, 16)),
        Dots([0, 0], MUTED, size=10),
        *_bundles(leads[: min(year, today) + 1], MUTED, 0.6, 9, 0.5),
    ]
    if year >= today:
        marks += _forecasts(today, last, float(leads[today].max()))
    marks += _bundles(leads[: year + 1, market.leaders(min(year, today))], FOCUS, 1.5, 5, 0.9)
    if followed is not None:
        path = np.column_stack([np.arange(year + 1), leads[: year + 1, followed]])
        marks += [Line(path, SAMPLE, 3.5)] if year else []
        marks.append(Dots(path[-1], SAMPLE, size=12))
    if market.unbeaten(min(year, today)):
        marks += _unbeaten_counts(market, today, min(year, today))
    ticks = {float(t): str(t) for t in range(0, last + 1, math.ceil(last / 10))}
    axes = Axis("Year", ticks=ticks), Axis("Years won minus years lost")
    return Panel("paths", "Each fund's lead over the market", box, marks, axes, "free")


def _unbeaten_counts(market: Market, today: int, year: int) -> list[Mark]:
    """Along the top path. The latest says what it counts, where there is room to its left."""
    marks: list[Mark] = []
    for t in range(year, 0, -math.ceil(today / COUNTS_SHOWN)):
        words = " unbeaten" if t == year and t > 0.55 * today else ""
        marks.append(
            Label(t, t, f"{market.unbeaten(t):,}{words}", FOCUS, 17, "end", True, (-4, 11))
        )
    return marks


def _forecasts(today: int, last: int, lead: float) -> list[Mark]:
    """Where the leaders would go by winning half the time, and by winning at their old rate."""
    marks: list[Mark] = [
        Line([(today, lead), (last, lead)], INK, 1.5, "dash"),
        Label(last, lead, "if luck", INK, 17, "start", True, (6, 0)),
    ]
    if lead > 0:
        ahead = lead * last / today
        marks.append(Line([(today, lead), (last, ahead)], INK, 1.5, "dot"))
        marks.append(Label(last, ahead, "if skill", INK, 17, "start", True, (6, 0)))
    return marks


def _bundles(leads: Years, color: str, thin: float, thick: float, opacity: float) -> list[Mark]:
    """Funds that take the same step share one line, which is thicker the more they are."""
    steps, counts = shared_steps(leads)
    widths = np.round(2 * (thin + (thick - thin) * np.sqrt(counts / leads.shape[1]))) / 2
    return [Line(steps[widths == w], color, w, opacity=opacity) for w in np.unique(widths).tolist()]


def shared_steps(leads: Years) -> tuple[Floats, NDArray[np.intp]]:
    """The distinct steps, as steps x 2 ends x (year, lead), and how many funds take each."""
    years = len(leads) - 1
    shape = (years, 2 * years + 1, 2)
    codes = (np.arange(years)[:, None] * shape[1] + leads[:-1] + years) * 2
    counts = np.bincount((codes + (leads[1:] > leads[:-1])).ravel(), minlength=math.prod(shape))
    year, lead, won = np.nonzero(counts.reshape(shape))
    ends = np.column_stack([year, lead - years, year + 1, lead - years + 2 * won - 1])
    return ends.reshape(-1, 2, 2).astype(float), counts[counts > 0]
