"""The workbench, worked with real uploads and downloads."""

import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

from labs.tables import MAX_BYTES
from pages.parts.host import vega
from pages.workbench import Settings
from tests.browser.harness import PHONE
from tests.workbench_files import AWKWARD, as_csv, awkward, shop

MARKS = ".mark-symbol.role-mark path"


def upload(tab, data, name="table.csv"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    tab.page.locator("input[type=file]").set_input_files(file)
    expect(tab.page.locator("[name=Table] :checked")).to_have_text(f"Your file: {name}")
    return tab.settle()


def download(tab, label, folder):
    with tab.page.expect_download() as started:
        tab.page.get_by_role("button", name=label).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


@pytest.mark.sweep
def test_awkward_names_stay_text_from_upload_to_download(visit, tmp_path):
    name, data = "![x](y) <b>.csv", as_csv(awkward())
    tab = upload(visit("workbench?trees=25"), data, name)
    assert f"from {name}" in tab.text(".report")
    assert set(tab.texts(".confusion tbody th")) == set(AWKWARD)
    assert tab.choose("ROC curve for", "![x](y)").count(".roc .mark-line.role-mark path") == 3
    assert tab.press("Data").texts(".uses tbody th") == AWKWARD
    assert set(tab.press("Importance").texts(".importances tbody th")) == set(AWKWARD[:-1])
    assert set(tab.press("What if").texts(".what-if tbody th")) > set(AWKWARD[:-1])

    tab.press("Trees").slide("Levels shown", "End").press("The first five")
    assert tab.count("ul.tree") == 5
    assert all(each in tab.text(".trees") for each in AWKWARD)

    tab.press("Scatter").choose("Across", "a.b").choose("Up", "![x](y)")
    assert tab.texts(".role-axis-title text") == ["a.b", "![x](y)"]
    assert tab.count(MARKS) == 140
    assert set(tab.texts(".role-axis-label text")) > set(AWKWARD)
    assert tab.count("main img") == 0

    tab.press("Export")
    assert '"\'=1+1"' in download(tab, "Predictions", tmp_path).read_text(encoding="utf-8")
    assert "![x](y) <b>.csv" in download(tab, "Python script", tmp_path).read_text(encoding="utf-8")
    assert tab.query == Settings(step="export", upload=True, trees=25).query()


def test_an_outlier_tells_its_row_and_the_chart_is_saved_without_a_request(visit, tmp_path):
    rows = [[n % 9 + 0.5, n % 7 + 0.5, "uv"[n % 2]] for n in range(60)]
    rows[40][:2] = 77.25, 88.25
    tab = visit("workbench?trees=10&step=data")
    upload(tab, as_csv([["a.b", "c[0]", "![x](y)"], *rows]))
    requests = []
    tab.page.on("request", lambda request: requests.append(request))
    tab.press("Scatter").choose("Across", "a.b").choose("Up", "c[0]")

    max(tab.page.locator(MARKS).all(), key=lambda mark: mark.bounding_box()["x"]).hover()
    tip = "Row 42 · a.b: 77.25 · c[0]: 88.25 · ![x](y): u"
    expect(tab.page.locator("#vg-tooltip-element")).to_have_text(tip)
    assert tab.count("img") == 0

    saved = BeautifulSoup(download(tab, "Save as SVG", tmp_path).read_bytes(), "xml")
    assert len(saved.select('[class~="mark-symbol"][class~="role-mark"] path')) == 60
    assert {each.text for each in saved.select("text")} > {"a.b", "c[0]", "![x](y)"}
    with Image.open(download(tab, "Save as PNG", tmp_path)) as picture:
        pixels = np.asarray(picture.convert("RGB"), int)
    # Only the outlier, of the first class and so orange, lies in this corner.
    corner = pixels[len(pixels) // 10 : len(pixels) // 3, -pixels.shape[1] // 8 :]
    assert (corner[..., 0] - corner[..., 2] > 100).sum() > 100

    sent = {(each.method, each.url) for each in requests if each.url.startswith("http")}
    script = "GET", f"{tab.base_url}/{vega.ADDRESS}"
    assert {each for each in sent if not each[1].endswith("/icon.svg")} == {script}


def test_a_chart_fits_a_narrowed_box_before_it_is_drawn_again(visit):
    narrow = """(box) => {
      box.style.width = "200px";
      return box.querySelector("svg, canvas").getBoundingClientRect().width;
    }"""
    assert visit("workbench").page.locator("[data-chart]").evaluate(narrow) == 200


def test_a_what_if_row_follows_the_keyboard_on_a_phone(visit, tmp_path):
    tab = visit("workbench?step=what-if", size=PHONE, has_touch=True)
    (tmp_path / "huge.csv").write_bytes(b"1" * (MAX_BYTES + 1))
    tab.page.locator("input[type=file]").set_input_files(tmp_path / "huge.csv")
    refusal = tab.page.get_by_role("alert").filter(has_text="the limit is 50 MB")
    assert refusal.bounding_box()["width"] > 100
    start = upload(tab, as_csv(shop())).texts(".what-if .total")

    def answer(town, age):
        tab.page.get_by_label("town", exact=True).select_option(town)
        field = tab.page.get_by_label("age", exact=True)
        field.fill(age)
        field.press("Enter")
        assert "With your changes" in tab.settle().text(".outcome")
        expect(field).to_have_value(age)
        return float(tab.texts(".what-if .total")[-1])

    assert answer("Deal", "65.5") > answer("Ayr", "22") + 50
    assert tab.press("Undo my changes").texts(".what-if .total") == start
