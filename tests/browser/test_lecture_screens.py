"""Every view that a lecture can be given, on every projector."""

import pytest

from mlviz.catalog import LESSONS
from tests.browser.lectures import SCREEN_FAULTS, play_draft, screen_faults

SCREENS = [(1024, 768), (1366, 768), (1920, 1080)]
# Views that are hard to lay out, beside each lesson's own.
AWKWARD = {
    "voronoi": [{"data": "penguins", "stretch": 10}],
    "darts": [{"part": "room", "darts": 0}, {"part": "room", "darts": 300, "dart": 7}],
}
# Steps from one end to the other, and gives each screen's faults. Nothing need be painted for that.
WALK = f"""async (key) => {{
  {SCREEN_FAULTS}
  const player = document.querySelector(".player");
  const {{ stage }} = player.querySelector(".stage");
  const last = player.querySelectorAll(".clicker button")[Number(key === "PageDown")];
  const isBusy = () => player.ariaBusy || !stage.wire.answered || stage.charting
    || (!player.querySelector(".bare") && (!stage.wire.idle || !stage.picture));
  const screens = [];
  document.body.style.visibility = "hidden";
  for (const deadline = performance.now() + 600_000; ; ) {{
    do await new Promise((resolve) => setTimeout(resolve, 10));
    while (isBusy() && !player.querySelector(".complaint") && performance.now() < deadline);
    const step = Number(new URLSearchParams(location.search).get("step"));
    screens.push([step, screenFaults()]);
    if (last.disabled || performance.now() > deadline) break;
    document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key, bubbles: true }}));
  }}
  document.body.style.visibility = "";
  return screens;
}}"""


def steps_of(lesson):
    """Each with a name, and as many times as it has steps."""
    slug, part = lesson.slug, lesson.settings.declared().get("part")
    views = [{}, *({"part": id} for id in (part.kind.options if part else ()))]
    views += [*(preset.settings for preset in lesson.presets), *AWKWARD.get(slug, [])]
    links = {str(link): link for view in views for link in [lesson.settings(**view).link()]}
    steps = [{"lesson": slug, "settings": link} for link in links.values()]
    steps += [{"link": f"{slug}?tour={n + 1}"} for n in range(len(lesson.tour))]
    return steps + [{"lesson": slug, "question": question.id} for question in lesson.questions]


@pytest.mark.parametrize("third", [0, 1, 2])
def test_no_view_scrolls_clips_or_overprints_on_any_projector(visitor, third):
    # A lecture has at most 300 steps.
    steps = [step for lesson in list(LESSONS.values())[third::3] for step in steps_of(lesson)]
    page, faults = play_draft(visitor, steps).page, []
    for (width, height), key in zip(SCREENS, ["PageDown", "PageUp", "PageDown"], strict=True):
        page.set_viewport_size({"width": width, "height": height})
        screens = visitor.settle().page.evaluate(WALK, key)
        assert {number for number, _ in screens} == set(range(1, len(steps) + 1))
        faults += [
            f"{width}: {steps[number - 1]}: {fault}" for number, found in screens for fault in found
        ]
    assert not faults, "\n".join(faults)


def test_each_kind_of_fault_would_be_found(visitor):
    page = play_draft(visitor, [{"lesson": "frontiers"}]).page
    assert screen_faults(page) == []
    for css, fault in {
        ".caption { margin-left: -60px !important }": "prints over",
        ".finding { translate: 0 -200px } .words { overflow: visible !important }": "is on a plot",
        ".clicker { translate: 80px }": "is off the screen",
        ".words { height: 12px !important }": "is clipped",
        ".finding { min-height: 900px }": "it scrolls",
        ".panel { scale: 0.5 }": "the picture is small",
        ".words { --shrink: 0.5 !important }": "the words are small",
    }.items():
        style = page.add_style_tag(content=css)
        assert fault in " ".join(screen_faults(page))
        style.evaluate("style => style.remove()")
