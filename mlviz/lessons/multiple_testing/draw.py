"""The funds and the paths of their records; the features, by verdict and by p-value."""

import math
from collections.abc import Mapping

import numpy as np
import shapely
from scipy.stats import rankdata

from mlviz.data.box import Box
from mlviz.data.patterns import Floats
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, log_scale, numbered
from mlviz.figures.scene import Area, Dots, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.figures.tiles import filling, in_rows
from mlviz.learners.columns import Bits, Ints
from mlviz.lessons.multiple_testing.compute import CORRECTIONS, Market, Verdicts, Years

FUNDS_PIXELS = 360
# More counts than this would run into each other on a phone.
COUNTS_SHOWN = 5
VERDICT_LEGEND = [
    Key("real, found", SAMPLE, "circle"),
    Key("real, missed", INK, "ring"),
    Key("false discovery", FOCUS, "x"),
    Key("rightly dismissed", MUTED, "circle"),
]
# A panel of verdicts is drawn about this many pixels wide.
VERDICTS_PIXELS = 330
# The ranking's lowest p-value. It is under the strictest cutoff allowed.
LOWEST_P = 1e-8
P_TICKS = {1: "1", 0.01: "0.01", 1e-4: "10⁻⁴", 1e-6: "10⁻⁶", LOWEST_P: "≤ 10⁻⁸"}


def funds_panel(
    leaders: Bits, followed: int | None, caption: str, chance: str, event: str
) -> Panel:
    """A dot for each fund, to click. `followed` counts from 0."""
    side = math.ceil(math.sqrt(len(leaders)))
    spots, pitch = in_rows(len(leaders), side, -0.5, 0.5), min(FUNDS_PIXELS / side, 40)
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
    middle, bottom = (side - 1) / 2, spots[-1, 1] - edge
    band = 0.19 * (side - 1 + 2 * edge)
    marks.append(Label(middle, bottom - 0.3 * band, chance, INK, 34, bold=True))
    marks.append(Label(middle, bottom - 0.75 * band, event, INK, 18))
    box = Box(-edge, bottom - band, side - 1 + edge, edge)
    title = f"{len(leaders):,} funds" if len(leaders) > 1 else "One fund"
    return Panel("funds", title, box, marks, caption=caption)


def paths_panel(market: Market, today: int, year: int, followed: int | None) -> Panel:
    """Each fund's lead up to `year`. Past `today`, only the leaders and the followed fund go on."""
    leads, last, judged = market.leads, len(market.wins) - 1, min(year, today)
    low = min(leads[: today + 1].min(), leads[:, market.leaders(today)].min())
    if followed is not None:
        low = min(low, leads[:, followed].min())
    # Room for the winners to go on winning.
    high = max(leads[today].max() + last - today, leads[: today + 1].max())
    ticks = numbered(range(0, last + 1, math.ceil(last / 10)))
    across = Scale("Year", 0, last, ticks, margins=(0.13, 0.2))
    plot = Plot(across, Scale("Years won minus years lost", low, high, margins=(0.13, 0.04)))
    plot.shade((today, None))
    plot.label(plot.box.x_min, plot.box.y_max, "The record", rise=-16)
    plot.label(today, plot.box.y_min, "What came next", anchor="start")
    plot.dots(0, 0, MUTED)
    plot.marks += _shared_lines(leads[: judged + 1], MUTED, 0.6, 9, 0.5)
    if year >= today:
        _draw_forecasts(plot, today, last, float(leads[today].max()))
    plot.marks += _shared_lines(leads[: year + 1, market.leaders(judged)], FOCUS, 1.5, 5, 0.9)
    if followed is not None:
        plot.curve(range(year + 1), leads[: year + 1, followed], SAMPLE, width=3.5)
        plot.dots(year, leads[year, followed], SAMPLE, size=12)
    if market.unbeaten(judged):
        _count_unbeaten(plot, market, today, judged)
    return plot.panel("paths", "Each fund's lead over the market")


def _count_unbeaten(plot: Plot, market: Market, today: int, year: int) -> None:
    """Along the top path. The latest says what it counts, where there is room to its left."""
    for t in range(year, 0, -math.ceil(today / COUNTS_SHOWN)):
        words = " unbeaten" if t == year and t > 0.55 * today else ""
        plot.label(t, t, f"{market.unbeaten(t):,}{words}", FOCUS, 11, anchor="end", size=17)


def _draw_forecasts(plot: Plot, today: int, last: int, lead: float) -> None:
    """Where the leaders would go by winning half the time, and by winning at their old rate."""
    ahead = lead * last / today
    # A small lead leaves the two ends too close for their labels.
    apart = 8 if 0 < ahead - lead < 0.1 * plot.box.size[1] else 0
    plot.curve([today, last], lead, INK, "dash", 1.5)
    plot.label(last, lead, "if luck", rise=-apart, anchor="start", size=17)
    if lead > 0:
        plot.curve([today, last], [lead, ahead], INK, "dot", 1.5)
        plot.label(last, ahead, "if skill", rise=apart, anchor="start", size=17)


def _shared_lines(
    leads: Years, color: str, thin: float, thick: float, opacity: float
) -> list[Mark]:
    """Funds that take the same step share one line, which is thicker the more they are."""
    steps, counts = shared_steps(leads)
    widths = np.round(2 * (thin + (thick - thin) * np.sqrt(counts / leads.shape[1]))) / 2
    return [Line(steps[widths == w], color, w, opacity=opacity) for w in np.unique(widths).tolist()]


def shared_steps(leads: Years) -> tuple[Floats, Ints]:
    """The distinct steps, as steps x 2 ends x (year, lead), and how many funds take each."""
    years = len(leads) - 1
    shape = (years, 2 * years + 1, 2)
    codes = (np.arange(years)[:, None] * shape[1] + leads[:-1] + years) * 2
    counts = np.bincount((codes + (leads[1:] > leads[:-1])).ravel(), minlength=math.prod(shape))
    year, lead, won = np.nonzero(counts.reshape(shape))
    ends = np.column_stack([year, lead - years, year + 1, lead - years + 2 * won - 1])
    return ends.reshape(-1, 2, 2).astype(float), counts[counts > 0]


def _verdict_dots(spots: Floats, verdicts: Verdicts, real: float, irrelevant: float) -> list[Mark]:
    """`real` and `irrelevant` are the sizes of the two kinds."""
    return [
        Dots(spots[verdicts.dismissed], MUTED, size=0.55 * irrelevant, opacity=0.45),
        Dots(spots[verdicts.false], FOCUS, "x", float(np.clip(1.3 * irrelevant, 7, 20))),
        Dots(spots[verdicts.missed], INK, size=0.9 * real, hollow=True),
        Dots(spots[verdicts.found], SAMPLE, size=real),
    ]


def _block(count: int, top: float, height: float) -> tuple[Floats, float]:
    """Spots that fill a band of unit width row by row, and the pixels between two of them."""
    band = Box(0, top - height, 1, top)
    spots, pitch = filling(band, count, VERDICTS_PIXELS * band.size)
    return spots, min(pitch, 18)


def verdicts_panel(id: str, title: str, verdicts: Verdicts) -> Panel:
    """The real hypotheses, which come first, above the others. Each kind counts its errors."""
    real, irrelevant = int(verdicts.real.sum()), int((~verdicts.real).sum())
    upper, upper_pitch = _block(real, -0.15, 0.18)
    lower, lower_pitch = _block(irrelevant, -0.51, 0.66)
    marks: list[Mark] = [
        Area(shapely.box(-0.025, -0.35, 1.025, -0.01), MUTED, 0.06, MUTED),
        Area(shapely.box(-0.025, -1.19, 1.025, -0.37), MUTED, 0.06, MUTED),
        Label(0.01, -0.085, f"{real:,} real", INK, 17, "start"),
        Label(0.99, -0.08, f"{verdicts.missed.sum():,} missed", INK, 30, "end", True),
        Label(0.01, -0.445, f"{irrelevant:,} irrelevant", INK, 17, "start"),
        Label(0.99, -0.44, f"{verdicts.false.sum():,} false", FOCUS, 30, "end", True),
        *_verdict_dots(np.vstack([upper, lower]), verdicts, 0.8 * upper_pitch, lower_pitch),
    ]
    return Panel(id, title, Box(-0.03, -1.2, 1.03, 0), marks)


def cutoff_keys(chosen: str) -> dict[str, Key]:
    """The lines are named in the legend, for the dots can pass through any spot beside them."""
    dashes = iter(["dash", "dot"])
    return {
        id: Key(rule.name, INK) if id == chosen else Key(rule.name, MUTED, next(dashes))
        for id, rule in CORRECTIONS.items()
    }


def ranking_panel(
    p_values: Floats, verdicts: Verdicts, cutoffs: Mapping[str, Floats], chosen: str
) -> Panel:
    """P-values against their ranks, with each rule's cutoffs."""
    count = len(p_values)
    across = log_scale("Rank, smallest p-value first", 1, count).with_margins(0.02, 0.02)
    plot = Plot(across, log_scale("p-value", LOWEST_P, 1, P_TICKS).with_margins(0.04, 0.09))
    plot.band([1, count], 10**plot.box.y_min, cutoffs[chosen][[0, -1]], SAMPLE, 0.12)
    for id, key in cutoff_keys(chosen).items():
        # Every rule is a straight line on these axes.
        plot.curve([1, count], cutoffs[id][[0, -1]], key.color, key.glyph, 3 if id == chosen else 2)
    spots = plot.spots(rankdata(p_values, "ordinal"), p_values.clip(LOWEST_P))
    plot.marks += _verdict_dots(spots, verdicts, 11, 9)
    return plot.panel("ranking", CORRECTIONS[chosen].name, knob="alpha", chooser="correction")
