"""What the importance page says and draws at the ends of its controls."""

import re

import pytest

from labs.importance import measures, one_applicant
from labs.importance.study import Design, grow
from pages.importance import Settings
from pages.importance import measures as words
from pages.importance.one_applicant import describe
from tests.pages.headless import markup, open_page, sentence


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("shuffles=1", "One shuffle is partly luck"),
        ("shuffles=100", "is the column’s permutation importance"),
        ("step=measures&rows=3000", "credit, debt ratio, income, years, which is the true one"),
        ("step=measures&rows=100&scored=training", "Taken one training set at a time"),
        ("step=id&scored=training", "hurts in 10 of 10 training sets. On rows that the forest has"),
        ("step=id&ids=2&leaf=50", "The ID is pure noise"),
        ("step=copies", "leans on the rest. Now shuffle them together."),
        ("step=copies&copies=3&together=1", "leans on the rest. Shuffled together they cost"),
        ("step=copies&likeness=0", "little is hidden here"),
        ("step=cause&tracking=0.99", "Vouchers rank 1 of 5"),
        ("step=cause&tracking=0", "hardly mislead it"),
    ],
)
def test_each_step_says_what_happened_and_no_bar_runs_off_its_axis(query, expected):
    app = open_page(f"importance?{query}")
    assert expected in sentence(app)
    for low, high in re.findall(r'class="bar" style="--from:([\d.]+);--to:([\d.]+)', markup(app)):
        assert float(high) < 1 and (float(low) > 0 or float(high) > 0)


def test_the_sentences_hold_after_the_first_training_set():
    found = [measures.measure(grow(Design(ids=1000), 0))]
    assert " of 1 training set." in words.describe_id(found, "new")
    plain = [measures.measure(grow(Design(), 0))]
    assert " of 1, and" in words.describe_rankings(plain)
    copied = [measures.measure(grow(Design(copies=1), 0), together=(0, 4))]
    assert "Beside 1 copy" in words.describe_copies(plain, copied, Settings())
    account = one_applicant.account_for(Settings().newcomer, [grow(one_applicant.DESIGN, 0).forest])
    assert "in 1 of 1 forest." in describe(account)
