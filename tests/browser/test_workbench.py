"""The workbench, worked with real uploads and downloads."""

import pytest
from playwright.sync_api import expect

from labs.tables import MAX_BYTES
from pages.workbench import Settings
from tests.browser.harness import PHONE
from tests.workbench_files import AWKWARD, as_csv, awkward, shop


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
    assert tab.choose("ROC curve for", "![x](y)").count(".roc path.line") == 3
    assert tab.press("Data").texts(".uses tbody th") == AWKWARD
    assert set(tab.press("Importance").texts(".importances tbody th")) == set(AWKWARD[:-1])
    assert set(tab.press("What if").texts(".what-if tbody th")) > set(AWKWARD[:-1])

    tab.press("Trees").slide("Levels shown", "End").press("The first five")
    assert tab.count("ul.tree") == 5
    assert all(each in tab.text(".trees") for each in AWKWARD)

    tab.press("Scatter").choose("Across", "a.b").choose("Up", "![x](y)")
    assert tab.texts(".plot .title") == ["![x](y)", "a.b"]
    assert tab.count(".points use") == 140
    assert set(tab.texts(".plot .up")) == set(AWKWARD)
    assert tab.count("main img") == 0

    tab.press("Export")
    assert '"\'=1+1"' in download(tab, "Predictions", tmp_path).read_text(encoding="utf-8")
    assert "![x](y) <b>.csv" in download(tab, "Python script", tmp_path).read_text(encoding="utf-8")
    assert tab.query == Settings(step="export", upload=True, trees=25).query()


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
