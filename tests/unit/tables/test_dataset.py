import datetime

import numpy as np
import pandas as pd
import pytest

from labs.tables import TableError, guess_target, guess_task, learn_encoding, prepare
from labs.tables.target import LoneClass

ROWS = 120


@pytest.fixture
def people():
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "PersonId": random.permutation(ROWS) + 500,
            "Name": [f"Person no {n}x" for n in range(ROWS)],
            "Year": 2024,
            "Sex": ["female", "male"] * (ROWS // 2),
            "Port": random.choice(["Cork", "Dover", "Leith"], ROWS),
            "Joined": pd.date_range("2024-01-01", periods=ROWS, freq="3D"),
            "Age": random.integers(18, 80, ROWS),
            "Paid": random.choice(["no", "yes"], ROWS),
        }
    )


@pytest.fixture
def prepared(read):
    return lambda frame, *args, **options: prepare(
        read(frame.to_csv(index=False)), *args, **options
    )


def test_roles_target_and_task_are_guessed(prepared, people):
    dataset = prepared(people)
    assert (dataset.target, dataset.task, dataset.classes) == (
        "Paid",
        "classification",
        ("no", "yes"),
    )
    assert [dataset.classes[place] for place in dataset.y] == people["Paid"].tolist()
    assert list(dataset.inputs) == ["Sex", "Port", "Joined", "Age"]
    assert dataset.notes == (
        "Left out “PersonId”, because it looks like an ID.",
        "Left out “Name”, because it looks like free text.",
        "Left out “Year”, because it is the same in every row.",
    )
    assert dataset.warnings == ()


def test_the_target_is_found_by_name_or_at_the_usable_end(people):
    assert guess_target(people.rename(columns={"Port": "Class"})) == "Class"
    assert guess_target(people.rename(columns={"Age": "price"})) == "Paid"
    assert guess_target(people[["Age", "Sex", "Name"]]) == "Age"


@pytest.mark.parametrize(
    ("names", "target"),
    [
        (["year", "selling_price", "km"], "selling_price"),
        (["class_label", "acid", "sugar"], "class_label"),
        (["age", "Salary", "years"], "Salary"),
        (["Weekly Sales", "Fuel Price", "rain"], "Weekly Sales"),
        (["Ticket class", "Survived", "fare"], "Survived"),
        (["price per metre", "previous_default", "value"], "value"),
    ],
)
def test_a_telling_word_counts_inside_a_longer_name(names, target):
    frame = pd.DataFrame(np.random.default_rng(0).integers(9, size=(40, 3)), columns=names)
    assert guess_target(frame) == target


@pytest.mark.parametrize(("rows", "classes"), [(12, 3), (40, 13), (3000, 50)])
def test_a_coded_copy_of_the_target_is_always_pointed_out(prepared, rows, classes):
    random = np.random.default_rng(0)
    kinds = random.permutation(rows) % classes
    frame = pd.DataFrame({"code": random.permutation(classes)[kinds], "size": random.random(rows)})
    dataset = prepared(frame.assign(tree=[f"kind {kind}x" for kind in kinds]))
    assert dataset.warnings[0].startswith("“code” alone")


def test_a_mistyped_label_comes_with_its_mend(prepared, people):
    people.loc[[3, 5], "Paid"] = "yse", "unsure"
    with pytest.raises(LoneClass) as caught:
        prepared(people, "Paid")
    assert caught.value.mend == {"yse": "yes", "unsure": None}
    dataset = prepared(people, "Paid", relabel=caught.value.mend)
    assert (dataset.classes, dataset.y[3], len(dataset.y)) == (("no", "yes"), 1, ROWS - 1)
    assert "In “Paid”, read “yse” as “yes”." in dataset.notes


@pytest.mark.parametrize(
    "closing",
    [
        {"Accuracy": -1},
        {"Outcome": "done"},
        {"Flag": ["p", "u", "p", "pu", "u", *[None] * (ROWS - 5)]},
        {"Flag": ["p", "u", None, None, None] * (ROWS // 5), "Version": 3},
        {"Bonus": [1.5, 2.5, 7, *[None] * (ROWS - 3)], "price": [9.5, *[None] * (ROWS - 1)]},
        {"Land": ["Peru", "Chad", *["Fiji", "Oman"] * (ROWS // 2 - 1)]},
    ],
    ids=["constant", "named", "few flags", "sparse flags", "few numbers", "classes of one row"],
)
def test_a_guessed_target_is_one_that_can_be_learned(prepared, people, closing):
    assert prepared(people[["Age", "Joined"]].assign(**closing)).target == "Age"


def test_spellings_of_one_answer_are_pointed_out_with_their_mend(prepared, people):
    people["Paid"] = ["yes", "no", "Y", "0", "1", "N"] * (ROWS // 6)
    apart = prepared(people)
    assert "“Y” and “yes”" in apart.warnings[-1]
    joined = prepared(people, relabel=apart.mend)
    assert (joined.classes, joined.mend) == (("no", "yes"), {})
    assert joined.y.tolist() == [1, 0] * (ROWS // 2)
    assert not prepared(people.assign(Paid=[*"01234", "N"] * (ROWS // 6))).mend


def test_a_sum_with_residuals_is_not_called_exact(prepared):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.integers(10**6, size=(ROWS, 2)), columns=["a", "b"])
    frame["y"] = frame["a"] + frame["b"] + random.integers(-300, 300, ROWS)
    assert prepared(frame).warnings == (
        "A weighted sum of “a” and “b” all but gives the target away.",
    )


@pytest.mark.parametrize(
    ("values", "task"),
    [([0, 1], "classification"), ([1, 2, 3], "classification"), ([0.5, 1, 2], "regression")],
)
def test_a_few_whole_numbers_are_classes(values, task):
    assert guess_task(pd.Series(values * 10)) == task


def test_every_guess_can_be_corrected(prepared, people):
    people["Children"] = ["0", "1", "2", "3+"] * (ROWS // 4)
    kinds = {"PersonId": "number", "Sex": "ignored", "Children": "number"}
    dataset = prepared(people, "Age", "regression", kinds)
    assert list(dataset.inputs) == ["PersonId", "Port", "Joined", "Paid", "Children"]
    assert dataset.inputs["Children"].max() == 3
    assert "read “3+” as 3" in dataset.notes[0]


def test_rows_without_a_target_are_set_aside(prepared, people):
    people.loc[[0, 4], "Paid"] = None
    dataset = prepared(people)
    assert len(dataset.y) == len(dataset.inputs) == ROWS - 2
    assert dataset.notes[0] == "Set aside 2 rows without “Paid”: rows 2 and 6."


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (lambda frame: frame.assign(Paid="yes"), {}, "only one class"),
        (lambda frame: frame.assign(Paid=["no"] + ["yes"] * (ROWS - 1)), {}, "one row is “no”"),
        (lambda frame: frame.head(7), {}, "only 7 rows"),
        (lambda frame: frame.assign(Paid=frame["Name"]), {}, "120 different values"),
        (lambda frame: frame.assign(Paid=frame["Joined"]), {}, "holds dates"),
        (lambda frame: frame[["Year", "Paid"]], {}, "No column is left"),
        (lambda frame: frame.drop(columns="Paid"), {}, "no column “Paid”"),
        (lambda frame: frame, {"task": "regression"}, "read as a number"),
        (lambda frame: frame, {"kinds": {"Age": "date"}}, "cannot become dates"),
    ],
)
def test_what_cannot_be_learned_is_refused(prepared, people, change, options, cause):
    with pytest.raises(TableError, match=cause):
        prepared(change(people), "Paid", **options)


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        (lambda frame: frame.assign(Receipt=frame["Paid"] + " receipt"), "“Receipt” alone"),
        (lambda frame: frame.assign(Paid=frame["Age"] * 1.5), "“Age” alone"),
        (
            lambda frame: frame.assign(Cost=np.arange(ROWS) % 50).eval("Paid = Age - Cost"),
            "sum of “Age” and “Cost”",
        ),
        (lambda frame: pd.concat([frame, frame.head(3)]), "3 rows of 123 repeat"),
        (lambda frame: frame.assign(Paid=["no"] * 3 + ["yes"] * (ROWS - 3)), "“no” (3 rows)"),
    ],
)
def test_what_would_mislead_is_pointed_out(prepared, people, change, warning):
    (only,) = prepared(change(people), "Paid").warnings
    assert warning in only


def test_features_are_grouped_under_their_columns(prepared, people):
    encoding = learn_encoding(prepared(people))
    assert encoding.groups == {"Sex": [0], "Port": [1, 2, 3], "Joined": [4, 5, 6], "Age": [7]}


@pytest.mark.parametrize(
    ("name", "threshold", "question"),
    [
        ("Sex is male", 0.5, "Sex is female"),
        ("Port is Cork", 0.5, "Port is not Cork"),
        ("Joined", 19724.5, "Joined ≤ 2024-01-02"),
        ("Joined (month)", 3.5, "Joined (month) ≤ March"),
        ("Joined (weekday)", 4.5, "Joined (weekday) ≤ Friday"),
        ("Age", 1234567.5, "Age ≤ 1234567.5"),
        ("Age", np.inf, "Age is known"),
    ],
)
def test_a_split_reads_in_the_users_words(prepared, people, name, threshold, question):
    encoding = learn_encoding(prepared(people))
    assert encoding.question(encoding.names.index(name), threshold) == question


def test_a_label_seen_only_in_the_test_rows_is_none_of_the_known_ones(prepared, people):
    people.loc[100:, "Port"] = "Hull"
    people.loc[0, "Port"] = None
    dataset = prepared(people)
    encoding = learn_encoding(dataset, np.arange(100))
    ports = encoding.transform(dataset.inputs)[:, encoding.groups["Port"]]
    assert np.isnan(ports[0]).all()
    assert ports[1:].sum(axis=1).tolist() == [1] * 99 + [0] * 20


def test_many_labels_become_a_mean_that_no_rows_own_target_went_into(prepared, people):
    people["Port"] = [f"port{n % 20}" for n in range(ROWS)]
    people["Age"] = np.arange(ROWS) % 20 * 10 + np.arange(ROWS) % 3

    def encoded():
        dataset = prepared(people, "Age")
        encoding = learn_encoding(dataset, np.arange(100))
        (index,) = encoding.groups["Port"]
        return encoding, index, encoding.transform(dataset.inputs)[:, index]

    encoding, index, before = encoded()
    assert before == pytest.approx(people["Age"], abs=2)
    assert encoding.transform_row({"Port": "Hull"})[0, index] == people["Age"][:100].mean()
    assert encoding.question(index, 15) == "mean Age in this Port ≤ 15, as for “port0” and “port1”"
    people.loc[[7, 110], "Age"] = 9_000
    after = encoded()[2]
    assert after[7] == before[7]
    assert after[107] > before[107] + 100
    assert after[110] == pytest.approx(before[110], abs=1)


@pytest.mark.parametrize("kinds", [{}, {"Age": "category", "Joined": "category"}])
def test_a_what_if_row_is_encoded_like_a_test_row(prepared, people, kinds):
    dataset = prepared(people, kinds=kinds)
    encoding = learn_encoding(dataset, np.arange(1, ROWS))
    row = dataset.inputs.iloc[0].to_dict() | {"Joined": datetime.date(2024, 1, 1)}
    assert np.array_equal(encoding.transform_row(row), encoding.transform(dataset.inputs)[:1])
    assert np.isnan(encoding.transform_row({"Sex": None})).all()
