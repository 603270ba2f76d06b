"""The six ordinary Streamlit pages."""

import io
import re

import pandas as pd
import pytest

from labs import small_table
from labs.small_table import EXAMPLES, SmallTable
from pages.parts.catalog import NATIVE
from tests.pages.headless import open_page
from tests.pages.scripts import labelled, run, said

each_script = pytest.mark.parametrize("entry", NATIVE, ids=lambda entry: entry.path)
IMAGE = "![x](y)"
ODD = {
    "two rows": SmallTable(("a", "b"), ((1.0, 2.0), ("x", "y")), "b"),
    "no split": SmallTable(("a", "b"), ((1.0, 1.0, 1.0), (1.0, 2.0, 4.0)), "b", False),
    "tiny": SmallTable(("a", "b"), ((1e-9, 2e-9, 3e-9), (-1e-8, 2e-8, 2e-8)), "b", False),
    "names": SmallTable(
        (IMAGE, "_index", "a.b"),
        ((IMAGE, "$x$", IMAGE), (1.0, 2.0, 3.0), (IMAGE, "c[0]", "z")),
        "a.b",
    ),
}


@each_script
@pytest.mark.parametrize("name", [*EXAMPLES, *ODD])
def test_it_has_a_sentence_for_any_table_and_passes_none_of_it_to_markdown(entry, name):
    app = run(entry.path, table=(EXAMPLES | ODD)[name].spell())
    assert ". " in f"{said(app)} " and not re.search(r"\b(nan|inf|None)\b|damaged", said(app))
    as_markdown = [each.value for each in (*app.markdown, *app.caption)]
    as_markdown += [text for each in app.radio for text in (each.label, *each.options)]
    assert IMAGE not in str(as_markdown)


@each_script
def test_a_damaged_link_gets_a_sentence_and_the_eight(entry):
    cut_short = ODD["names"].spell()[:-9]
    assert "damaged, or was cut short. Here are the eight" in said(run(entry.path, table=cut_short))


@pytest.mark.parametrize(
    "entry", [each for each in NATIVE if each.twin], ids=lambda entry: entry.path
)
def test_each_course_lab_links_to_its_twin_with_its_seed(entry):
    tab = open_page(f"{entry.twin}?seed=7", finish=False)
    assert tab.find(f'main a[href="./{entry.path}{"?seed=7" * (entry.twin != "gini")}"]')
    tab.close()


def paste(app, text):
    app.text_area[0].set_value(text)
    return labelled(app.button, "Use this table").click().run()


def test_a_paste_goes_into_the_address_and_a_bad_one_leaves_it_there():
    app = paste(
        run("table"),
        "Day\tsize\tcolour\n" + "".join(f"D{n}\t{n},5\t{'ab'[n % 2]}\n" for n in range(9)),
    )
    assert "Left out “Day”" in app.text[0].value
    link = app.query_params["table"]
    table = small_table.read(link if isinstance(link, str) else link[0])
    assert (table.names, table.values(0)[:2]) == (("size", "colour"), (0.5, 1.5))
    assert "Row 2 has no value for “a”. The last table stays." in said(
        paste(app, "a,b\n1,x\n,y\n3,x")
    )
    assert app.query_params["table"] == link and "9 rows" in said(app)


def test_another_target_is_kept_and_one_that_will_not_do_is_refused():
    app = run("table").selectbox[0].set_value("income").run()
    assert "“income”, which is a number" in said(app)
    assert "“income” has 8 classes, and the limit is 6" in said(app.toggle[0].set_value(True).run())
    assert "which is a number" in said(app)


def test_the_splits_agree_with_the_course():
    app, course = run("table-splits"), open_page("gini?step=best&feature=debt&cut=5")
    assert "“credit ≤ 650?”, with a score of 0.000" in said(app) and "credit ≤ 650" in course.text()
    working = said(app.selectbox[0].set_value("debt ratio ≤ 0.42?").run())
    assert (
        "5/8 × 0.320 + 3/8 × 0.000 = 0.200" in working
        and "5/8 × 0.320 + 0 = 0.200" in course.text()
    )


@pytest.mark.parametrize("seed", [0, 41])
def test_the_random_labs_agree_with_the_course_at_the_same_seed(seed):
    def script(path):
        return run(path).number_input(key="seed").set_value(seed).run()

    def figures(pattern, text):
        return re.search(pattern, text).groups()

    bags = said(script("table-bags"))
    course = open_page(f"bootstrap?step=one&bag=1&drawn=8&seed={seed}").sentence
    assert re.findall(r"\d", figures(r"ringed: ([^.]*)", bags)[0]) == re.findall(r"#(\d)", course)
    many = open_page(f"bootstrap?step=many&rows=8&bags=1000&seed={seed}").sentence
    assert figures(r"bags saw ([\d.]+%)", bags)[0] in many

    course = open_page(f"variance?step=floor&rho=0.2&trees=100&seed={seed}")
    left, simulated = figures(
        r"leaves ([\d.]+%).*simulation ([\d.]+)%", said(script("table-variance"))
    )
    assert left in course.sentence and f"{float(simulated) / 100:.3f}" in course.text(".simulated")

    most = figures(r"(\d+) of the 60 trees begin with “credit”", said(script("table-features")))[0]
    course = open_page(f"features?step=forest&m=2&trees=60&seed={seed}")
    assert len(course.find(".stack")[0].select(".tile")) == int(most)

    [table] = pd.read_html(io.StringIO(script("table-oob").get("html")[-1].proto.body), index_col=0)
    for row in (1, 6):
        course = open_page(f"oob?step=verdict&applicant={row}&trees=20&seed={seed}").sentence
        votes = figures(r"(\d+) for “repaid” and (\d+)", course)
        assert votes == tuple(str(table[f"votes: {each}"][row]) for each in ("yes", "no"))
