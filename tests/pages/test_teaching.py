import re
from pathlib import Path

import pytest

from tests.pages.links import assert_link_opens

PLANS = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
LINKS = re.findall(r"\]\(http://localhost:8501/(.*?)\)", PLANS)


def test_every_link_of_the_plans_is_found():
    assert len(LINKS) == PLANS.count("](") > 0


@pytest.mark.parametrize("target", LINKS)
def test_a_link_of_the_plans_opens_on_its_settings(target):
    assert_link_opens(target)
