"""A small table: what it takes, what it refuses, and the labs on it."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from labs import applicants, features, gini, oob, small_table, working
from labs.small_table import EIGHT, EXAMPLES, SmallTable
from labs.tables import TableError

TENNIS = EXAMPLES["tennis"]
NUMBERS = st.integers(-40, 40).map(lambda quarters: quarters / 4)
WORDS = st.sampled_from(["a", "b.c", "![x](y)", "ü"])


@st.composite
def tables(draw, classify, kinds=(NUMBERS,)):
    rows = draw(st.integers(2, 25))
    of = [draw(st.sampled_from(kinds)) for _ in range(draw(st.integers(1, 4)))]
    columns = [draw(st.tuples(*[cells] * rows)) for cells in (*of, WORDS if classify else NUMBERS)]
    assume(len(set(columns[-1])) > 1)
    return SmallTable((*"pqrs"[: len(of)], "y"), tuple(columns), "y", classify)


def test_the_eight_are_the_applicants():
    assert (EIGHT.X == applicants.X).all() and (EIGHT.y == applicants.REPAID).all()


@pytest.mark.parametrize("between", ["\t", ",", ";"])
def test_a_pasted_tennis_table_gives_quinlans_gains(between):
    days = TENNIS.frame().set_axis(pd.Index([f"D{day}" for day in range(1, 15)], name="Day"))
    table = small_table.paste(days.to_csv(sep=between, lineterminator="\r\n"))
    assert table == TENNIS
    by_entropy, by_gini = (
        gini.search(table, each, branch_each=True) for each in ("entropy", "gini")
    )
    assert (round(by_entropy.before.impurity, 3), round(by_gini.before.impurity, 3)) == (
        0.940,
        0.459,
    )
    assert [round(each.gain, 3) for each in by_entropy.splits] == [0.247, 0.029, 0.152, 0.048]
    assert [round(each.gain_ratio, 3) for each in by_entropy.splits] == [0.156, 0.019, 0.152, 0.049]
    assert [round(each.score, 3) for each in by_gini.splits] == [0.343, 0.440, 0.367, 0.429]
    [best] = gini.search(table).best
    assert (best.question, round(best.score, 3)) == ("Outlook is Overcast?", 0.357)
    assert "gain ratio = 0.247 / 1.577 = 0.156" in working.arithmetic(
        by_entropy, by_entropy.best[0]
    )
    tree = gini.grow(table, "entropy", branch_each=True)
    assert [each.words for each in tree.branches] == ["Yes", "Wind?", "Humidity?"]


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared error"])
@given(data=st.data())
def test_the_best_split_is_scikit_learns_stump(criterion, data):
    table = data.draw(tables(criterion != "squared error"))
    kind = DecisionTreeClassifier if table.classify else DecisionTreeRegressor
    stump = kind(criterion=criterion.replace(" ", "_"), max_depth=1).fit(table.X, table.y).tree_
    best = gini.search(table, criterion).best
    assert bool(best) == (stump.node_count == 3)
    if best:
        score = stump.impurity[1:] @ stump.n_node_samples[1:] / len(table.rows)
        assert best[0].score == pytest.approx(score, abs=1e-9)
        assert (stump.feature[0], stump.threshold[0]) in [
            (each.column, each.threshold) for each in best
        ]


@given(tables(True, [WORDS]))
def test_a_category_is_split_in_two_in_every_way_once(table):
    sides = [frozenset(each.rows for each in split.groups) for split in gini.splits(0, table)]
    assert len(set(sides)) == len(sides) == 2 ** (len(set(table.values(0))) - 1) - 1


@given(st.booleans().flatmap(lambda classify: tables(classify, [NUMBERS, WORDS])), st.booleans())
def test_a_table_comes_back_from_its_link_and_its_tree_ends_where_it_must(table, branch_each):
    assert small_table.read(table.spell()) == table
    waiting, reached = [gini.grow(table, None, branch_each)], []
    for node in waiting:
        waiting += node.branches
        if not node.branches:
            rows = list(node.group.rows)
            reached += rows
            assert len(set(table.y[rows])) == 1 or not np.ptp(table.X[rows], axis=0).any()
    assert sorted(reached) == list(table.rows)


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_walkthrough_gives_the_forests_own_out_of_bag_answers(name):
    table = EXAMPLES[name]
    forest = table.forest(60, table.usual_m, 3).set_params(oob_score=True).fit(table.X, table.y)
    found = oob.walk_through(60, 3, table)
    if table.classify:
        assert 1 - found.error == pytest.approx(forest.oob_score_)
    else:
        assert [each.says for each in found.verdicts] == pytest.approx(forest.oob_prediction_)
        assert found.error == pytest.approx(np.mean((forest.oob_prediction_ - table.y) ** 2))
    assert features.census(60, True, 1, 3, table).frame()["trees"].sum() == 60


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "empty"),
        (
            "a,b\n" + "".join(f"{n % 7},{n % 2}\n" for n in range(61)),
            "2 to 60 rows, and this one has 61",
        ),
        ("a,b,c,d,e,f,g,h,i\n" + "1,2,3,4,5,6,7,8,0\n2,3,4,5,6,7,8,9,1\n", "2 to 8 columns"),
        ("a,b\n1,x\n2,x\n3,x", "“b” is the same in every row"),
        ("a,b\n1,x\n2,\n3,y", "Row 2 has no value for “b”"),
        ("a,b\n1," + "x" * 41 + "\n2,y\n3,y", "longer than 40"),
        (
            "a,b,c\n" + "".join(f"{n % 3},{'mnopqrstu'[n % 9]},{n % 2}\n" for n in range(30)),
            "9 different words",
        ),
        ("x" * 2**17, "too much text"),
    ],
    ids=range(8),
)
def test_a_table_that_will_not_do_gets_one_sentence(text, says):
    with pytest.raises(TableError, match=says):
        small_table.paste(text)


@given(st.text(max_size=60) | st.just(TENNIS.frame()[:5].pipe(small_table.of_frame).spell()[:-6]))
def test_junk_in_a_link_is_refused(text):
    assume(text not in EXAMPLES)
    with pytest.raises(TableError, match="damaged"):
        small_table.read(text)


def test_a_markdown_table_is_pasted_as_the_same_cells():
    drawn = "| a | b |\n|---|:---:|\n| 1 | x |\n| 5 | y |\n| 2 | x |\n"
    assert small_table.paste(drawn) == small_table.paste("a,b\n1,x\n5,y\n2,x")
