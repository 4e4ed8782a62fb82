import pytest
from playwright.sync_api import expect

from mlviz.catalog import LESSONS
from tests.browser.visitors import LAPTOP
from tests.lessons.steps import told

PHONE = {"width": 390, "height": 844}
FAULTS = """() => {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const picture = box('.canvas .panels, .st-key-charts-main > *');
  const card = box(".guide");
  const body = document.querySelector(".card-body");
  const lit = '.highlighted, [fill*=highlight], [stroke*=highlight], [style*="255, 225, 77"]';
  const faults = {
    "the picture is off the screen": picture.top < 0 || picture.bottom > innerHeight + 1,
    "the card covers the picture": card.right > picture.left && card.top < picture.bottom - 1,
    "the picture is small": picture.height < 150,
    "the words are cut off": body.scrollHeight > body.clientHeight + 2,
    "the picture highlights nothing": !document.querySelector(lit),
    "the words highlight nothing": !body.querySelector("mark"),
    "it complains": document.querySelector(".complaint"),
  };
  return Object.keys(faults).filter((fault) => faults[fault]);
}"""


def words(visitor):
    return visitor.page.locator(".card-words")


def faults_on_both_screens(visitor):
    """It ends on the screen that it did not start on: a change of size costs as much as a step."""
    page = visitor.page
    found = [f"{page.viewport_size}: {fault}" for fault in page.evaluate(FAULTS)]
    page.set_viewport_size(LAPTOP["viewport"] if page.viewport_size == PHONE else PHONE)
    visitor.settle()
    return found + [f"{page.viewport_size}: {fault}" for fault in page.evaluate(FAULTS)]


@pytest.mark.parametrize("slug", LESSONS)
def test_a_tour_runs_from_first_to_last_with_words_and_picture_together(visitor, slug):
    lesson, faults = LESSONS[slug], []
    visitor.turn_to(f"{slug}?tour=1")
    for number, step in enumerate(lesson.tour, 1):
        if number > 1:
            visitor.press("Next")
        assert visitor.link == {"tour": str(number)}
        assert step.opening(lesson.settings) in words(visitor).inner_text()
        faults += [f"{number}: {fault}" for fault in faults_on_both_screens(visitor)]
        if ask := step.ask:
            guess = ask.options[len(slug) % 2]
            said = "✓ Right." if guess == ask.expected else f"✗ You said “{guess}”."
            verdict = f"{said} The experiment says “{ask.expected}”."
            because = told(lesson, step.revealed).words.replace("[", "").replace("]", "")
            # A term that lands under the pointer would show its definition.
            visitor.press(guess).page.mouse.move(0, 0)
            assert words(visitor).inner_text().split() == f"{verdict} {because}".split()
            faults += [f"{number}, answered: {fault}" for fault in faults_on_both_screens(visitor)]
    assert faults == []
    assert words(visitor).inner_text().startswith("Remember.")
    expect(words(visitor.press("Try the challenge"))).to_have_text(lesson.challenges[0].prompt)


def test_a_step_notices_the_deed_and_its_link_and_the_history_keep_it(visitor):
    page = visitor.open("frontiers?tour=1").page
    task = page.locator(".card-task")
    expect(task).to_contain_text("Try it.")
    expect(page.locator(".knob:visible, select:visible, .presets:visible")).to_have_count(0)
    visitor.press("B").click(0.2, 0.7)
    expect(task).to_contain_text("✓ Done.")
    assert (set(visitor.link), visitor.reload().fitted) == ({"tour", "points"}, [2])
    expect(task).to_contain_text("✓ Done.")
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    assert visitor.settle().link == {"tour": "3"}
    while visitor.link["tour"] != "1":
        page.go_back()
    expect(task).to_contain_text("✓ Done.")


def test_a_bare_link_offers_the_tour_and_any_step_can_be_left_for_free_play(visitor):
    page = visitor.open("voronoi").page
    finding, offer = visitor.finding, page.get_by_role("button", name="Take the tour")
    expect(offer).to_be_in_viewport()
    offer.click()
    assert visitor.settle().press("Next").link == {"tour": "2"}
    visitor.press("Explore freely")
    expect(page.get_by_role("combobox", name="Data")).to_be_visible()
    assert (visitor.link, visitor.fitted) == ({"n": "10", "step": "2"}, [10])
    page.go_back()
    expect(words(visitor)).to_contain_text("Voronoi cells")
    visitor.open("voronoi?tour=2").turning = True
    visitor.turn_to("rote").turn_to("voronoi")
    assert visitor.finding == finding


def test_a_link_that_changes_a_step_gets_the_views_own_words_and_a_way_back(visitor):
    visitor.open("frontiers?tour=6&data=xor")
    expect(words(visitor)).to_contain_text("no longer the view that the step is about. All four")
    assert visitor.press("Reset this step").link == {"tour": "6"}
    expect(words(visitor)).to_contain_text("Remember.")
    page = visitor.open("frontiers?tour=60").page
    expect(page.locator(".complaint")).to_contain_text("tour must be a whole number from 1 to 6")


def test_a_challenge_has_a_hint_and_tells_when_it_is_met(visitor):
    page = visitor.open("curse").press("Take it on").page
    assert visitor.link == {"challenge": "half-skin"}
    page.get_by_text("A hint?").click()
    expect(page.locator(".card-task")).to_contain_text("0.95")
    page.locator(".stepper input").fill("10")
    expect(page.locator(".card-task")).to_contain_text("✓ Done. It takes only 12 dimensions")


def test_the_home_page_leads_into_a_tour_whose_end_marks_the_card_and_the_path(visitor):
    page = visitor.open("").page
    stop = page.locator(".st-key-first-path a p").first
    mark = "p => getComputedStyle(p, '::after').content"
    assert stop.evaluate(mark) == "none"
    page.get_by_role("link", name=LESSONS["frontiers"].title).click()
    expect(words(visitor)).to_contain_text("Each dot")
    visitor.settle().press("Step 6")
    page.get_by_role("link", name="Next on the path").click()
    expect(words(visitor)).to_contain_text("The pink dot")
    page.get_by_role("link", name="mlviz").click()
    expect(stop).to_be_visible()
    assert "✓" in visitor.settle().page.locator(".card-name").first.evaluate(mark)
    assert "✓" in stop.evaluate(mark)


def test_the_search_follows_the_typing_and_leads_to_the_view(visitor):
    page = visitor.open("").page
    page.get_by_placeholder("Search lessons").press_sequentially("validation set")
    expect(page.locator(".st-key-found")).to_contain_text("tuning set")
    page.locator(".st-key-found").get_by_role("link", name="Generalization").first.click()
    expect(page.locator("h1")).to_have_text(LESSONS["generalization"].title)
    assert visitor.settle().link == {"part": "tuning"}
