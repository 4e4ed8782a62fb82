from playwright.sync_api import expect

from mlviz import read_table

QUICK = "your-data?learners=naive-bayes&repeats=1"
SIZES = ["small", "medium", "large"]
ODD = "<b>x</b> **y** $5 to $9"


def fruit(first="pear", second="plum", rows=40):
    lines = [f"Größe;{ODD};grade;size;fruit;shop"]
    for i in range(rows):
        kind = (first, second)[i % 2]
        lines.append(
            f"{i % 2 * 5 + i % 3},5;{i % 7},25;{i % 4};{SIZES[i % 3]};{kind};{'AB'[i % 5 > 1]}"
        )
    return "\r\n".join(lines).encode("cp1252")


def go_home_and_to_frontiers(visitor):
    title = "Do different learners draw the same line?"
    visitor.page.get_by_role("link", name="mlviz").click()
    visitor.page.get_by_role("link", name=title).click()
    expect(visitor.page.locator("h1")).to_have_text(title)
    return visitor.settle()


def test_upload_fix_see_save_and_open_again_unseen_by_others(visitor, new_visitor, tmp_path):
    page = visitor.open(QUICK).upload(fruit()).page
    expect(page.get_by_role("combobox", name="Separator")).to_have_value("Semicolon")
    visitor.choose("Target (the class)", "fruit").choose("Feature", "size").choose(
        "Type", "Ordered"
    )
    page.get_by_label("Its values, lowest first").fill("small\nmedium\nlarge")
    visitor.press("Apply").choose("Feature", "shop").choose("Type", "Hierarchical")
    page.get_by_label("Its is-a tree").fill("A is a B\nB is an A")
    expect(visitor.press("Apply").page.locator(".complaint").first).to_be_visible()
    page.get_by_label("Its is-a tree").fill("A is a market\nB is a market")
    visitor.press("Apply")
    expect(page.get_by_role("cell", name=ODD, exact=True)).to_be_visible()
    with page.expect_download() as download:
        visitor.press("Save your data set")
    download.value.save_as(tmp_path / "saved.mlviz")
    saved = read_table(tmp_path / "saved.mlviz")
    assert (saved.y.name, list(saved.X["size"].cat.categories)) == ("fruit", SIZES)
    assert saved.hierarchies == {"shop": {"A": "market", "B": "market"}}

    other = new_visitor().open(QUICK).upload(fruit("oak", "elm"))
    other.choose("Target (the class)", "fruit")
    go_home_and_to_frontiers(visitor).choose("Data", "Your table")
    assert visitor.choose("Up", ODD).fitted == [28] * 4
    expect(page.get_by_role("button", name="plum")).to_be_visible()
    assert visitor.link == {"data": "own", "y": "2"}
    other.page.locator(".st-key-builds-on").get_by_role("link", name="Frontiers").click()
    expect(other.page.locator("h1")).to_have_text(page.locator("h1").inner_text())
    other.settle().choose("Data", "Your table")
    expect(other.page.get_by_role("button", name="elm")).to_be_visible()
    assert "plum" not in other.page.content()

    other.forget().open("frontiers?data=own&k=3")
    expect(other.page.locator(".complaint")).to_contain_text("does not travel in a link")
    other.open(QUICK).upload((tmp_path / "saved.mlviz").read_bytes(), "saved.mlviz")
    expect(other.page.get_by_role("cell", name="small < medium < large")).to_be_visible()


def test_a_typed_table_stays_when_a_bad_file_follows(visitor):
    page = visitor.open(QUICK).press("Paste or type one").page
    page.get_by_label("One example a line").fill("sky, swim\n" + "sun, yes\nrain, no\n" * 6)
    finding = visitor.press("Use this table").finding
    assert visitor.link["data"] == "own"
    visitor.upload(b"a,b,c\n1,2,x\n3,4,y\n5,6,x,7,8\n9,1,y\n")
    expect(page.locator(".complaint").first).to_contain_text("ine 4")
    assert visitor.finding == finding
    expect(visitor.press("Back to what I had").page.locator("#reading")).to_contain_text("pasted")


def test_a_large_upload_never_touches_the_disk(visitor, server):
    visitor.open(QUICK)
    written = server.process.io_counters().write_bytes
    visitor.upload(b"x,y\n" + b"1,a\n2,b\n" * 400_000)
    expect(visitor.page.locator(".complaint").first).to_contain_text("200,000")
    assert server.process.io_counters().write_bytes - written < 1_000_000


def test_a_preset_shuffles_the_visitors_table_and_not_the_penguins(visitor):
    visitor.open(QUICK).upload(fruit()).press("Nothing to learn")
    assert visitor.link == {"data": "own", "shuffle": "true"}
    assert "40 rows" in visitor.page.locator(".setup").inner_text()
