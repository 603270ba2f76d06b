import numpy as np
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from pages.parts.draw.fields import menu
from pages.parts.draw.markup import h, join, prose
from pages.parts.draw.plot import Axis, Plot
from pages.parts.draw.table import row, table

texts = st.text("<>&\"'/=;* abcp#{}", min_size=1).map(lambda text: f"a{text}z")


@given(texts)
def test_text_stays_text_as_a_child_a_class_and_an_attribute(text):
    drawn = join(h.p[text](text, [text], title=text) + text, table([text], [row(text, text)]))
    page = BeautifulSoup(drawn + menu(text, text, {text: text}, text), "html.parser")
    assert {tag.name for tag in page.find_all()} == {
        *("p", "table", "thead", "tbody", "tr", "th", "td", "label", "span", "select", "option")
    }
    assert (page.p.text, page.p["title"], page.p["class"]) == (text * 2, text, text.split())
    assert (page.td.text, page.option.text, page.option["value"]) == (text, text, text)


def test_children_and_attributes_of_every_kind():
    drawn = h.input["a", False, "b"](
        checked=True, hidden=False, aria_pressed=False, min=0, name=None
    )
    assert drawn == '<input class="a b" checked aria-pressed="false" min="0">'
    assert h.p(0, None, False, (each for each in ("<", np.int64(3)))) == "<p>0&lt;3</p>"
    assert join("a", h.b("c"), between=" < ") == "a &lt; <b>c</b>"


def test_prose_has_emphasis_and_no_tags():
    assert prose("**2** <i> `x`") == "<strong>2</strong> &lt;i&gt; <code>x</code>"


def test_a_line_that_leaves_the_axes_is_not_drawn_along_their_edge():
    plot = Plot(Axis("", 0, 1), Axis("", 0, 1))
    assert plot.steps([0, 0.5, 1], [0, np.nan, 2]) == "M0 1000L1000 -1000"


@given(st.lists(st.floats(-1e12, 1e12).map(lambda value: round(value, 3)), min_size=1))
def test_an_axis_around_any_values_holds_them_and_has_ticks(values):
    axis = Axis.around("x", values)
    assert axis.low <= min(values) <= max(values) <= axis.high
    assert 1 <= len(axis.labels()) <= 7
