"""Coin-flipping funds, and what their winners do next."""

import math

from mlviz.figures.scene import Key, Scene, Stepper
from mlviz.figures.theme import FOCUS, SAMPLE
from mlviz.frame.view import Numbers, Result, View, new_sample
from mlviz.lessons.multiple_testing.compute import Market, flip_market, p_any_perfect
from mlviz.lessons.multiple_testing.draw import funds_panel, paths_panel
from mlviz.lessons.multiple_testing.settings import END, Settings
from mlviz.wording import counted, percent

SETUP = (
    "Each year, a coin flip says whether a fund beats the market. "
    "Click a fund to follow it, and press play."
)
LARGE_NUMBERS = ("million", "billion", "trillion", "quadrillion", "quintillion")


def run(settings: Settings) -> Result[Market]:
    """The years on record, then as many again."""
    funds, years = settings.funds, settings.years
    market = flip_market(funds, 2 * years, settings.seed)
    winners = market.wins[:, market.leaders(years)]
    numbers: Numbers = {
        "p_any_perfect": p_any_perfect(funds, years),
        "p_one_perfect": 0.5**years,
        "expected_perfect": math.ldexp(funds, -years),
        "unbeaten": [market.unbeaten(year) for year in range(years + 1)],
        "perfect": market.unbeaten(years),
        "winners": winners.shape[1],
        "winners_record": int(winners[years, 0]),
        "winners_next_share": float((winners[-1] - winners[years]).mean() / years),
    }
    return Result(market, numbers)


def show(settings: Settings, result: Result[Market]) -> View:
    market, numbers, years = result.value, result.numbers, settings.years
    year = min(settings.step, 2 * years)
    judged = min(year, years)
    leaders = market.leaders(judged)
    followed = settings.fund - 1 if 0 < settings.fund <= settings.funds else None
    when = f"after {counted(judged, 'year')}" if year else "at the start"
    legend = [Key(f"best record {when}" if year else "all level", FOCUS, "circle")]
    if followed is not None:
        yours = f"yours won {market.wins[year, followed]} of {year}" if year else "yours"
        legend.append(Key(yours, SAMPLE, "ring"))
    caption = f"{market.unbeaten(judged):,} unbeaten {when}"
    chance = _chance(numbers["p_any_perfect"])
    span = {1: "year 1", 2: "both years"}.get(years, f"all {years} years")
    event = f"chance that some fund wins {span}"
    finding = _so_far(settings, market, year) if year <= years else _since(settings, market, year)
    scene = Scene(
        [
            funds_panel(leaders, followed, caption, chance, event),
            paths_panel(market, years, year, followed),
        ],
        f"A dot for each fund, and each fund's record as a path. {finding}",
        legend,
        stepper=Stepper("step", (*range(2 * years), END), f"Year {year} of {2 * years}"),
        buttons=[new_sample(settings, "Flip again")],
    )
    note = (
        "If you name one fund beforehand, its chance of a perfect record is "
        f"{_odds(numbers['p_one_perfect'])}. The thicker a gray path, the more funds took it."
    )
    return View(SETUP, scene, finding, [note])


def _chance(p: float) -> str:
    if p >= 0.01:
        return "over 99.9%" if p > 0.999 else percent(p)
    return _odds(p)


def _odds(p: float) -> str:
    if p > 1e-6:
        return f"1 in {1 / p:,.0f}"
    odds = int(float(f"{1 / p:.2g}"))
    thousands = (len(str(odds)) - 1) // 3
    return f"1 in {odds / 1000**thousands:g} {LARGE_NUMBERS[thousands - 2]}"


def _record(settings: Settings, market: Market, year: int) -> str:
    best, leaders = market.wins[year].max(), int(market.leaders(year).sum())
    if best == year:
        streak = "in year 1" if year == 1 else f"{year} years in a row"
        return f"By luck alone, {counted(leaders, 'fund')} beat the market {streak}."
    who = "fund" if leaders == 1 else f"{leaders:,} funds each"
    if settings.funds > 1:
        return f"None is perfect this time: the best {who} won {best} of {counted(year, 'year')}."
    return f"The lone fund won {best} of {counted(year, 'year')}."


def _so_far(settings: Settings, market: Market, year: int) -> str:
    if not year:
        return "No coin has been flipped yet, and no fund has any skill. Which will you back?"
    question = " Would you invest?" if year == settings.years else ""
    return _record(settings, market, year) + question


def _since(settings: Settings, market: Market, year: int) -> str:
    years = settings.years
    winners = market.wins[:, market.leaders(years)]
    won, since = winners[year] - winners[years], year - years
    record = _record(settings, market, years)
    if since == 1:
        if len(won) == 1:
            return f"{record} Then it {'won' if won[0] else 'lost'} the next year."
        how_many = f"{won.sum():,}" if won.any() else "none"
        return f"{record} Then {how_many} of them won the next year."
    if len(won) == 1:
        # A second good run must not pass for skill.
        luck = ", by luck too" if 2 * won[0] > since else ""
        then = f"Then it won {won[0]} of the next {since}{luck}"
        return f"{record} {then}; a coin averages {since / 2:g}."
    share = percent(won.mean() / since)
    return f"{record} Then they won {share} of the next {since} years, on average."
