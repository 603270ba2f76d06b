from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pages.parts.lesson.settings import BaseSettings, choice, flag, number, seed, stops


@dataclass(frozen=True)
class Settings(BaseSettings):
    kind: str = choice("Kind", {"a": "A", "b": "B"}, "a")
    m: int = choice("m", {1: "one", 2: "two"}, 2)
    on: bool = flag("On")
    rho: float = number("Rho", 0.0, 1.0, 0.5, step=0.01)
    trees: int = stops("Trees", (1, 10, 100), 10)
    seed: int = seed()


@pytest.mark.parametrize(
    "junk", ["", "x", "-3", "1e999", "nan", "inf", "10000", "<b>", "1,2", "9" * 5000]
)
def test_junk_gives_the_defaults(junk):
    assert Settings().read(dict.fromkeys(Settings.rules(), junk) | {"other": "1"}) == Settings()


def test_a_number_between_steps_moves_to_the_nearer_and_keeps_its_type():
    read = Settings().read({"rho": "0.306", "trees": "70", "seed": "3.2"})
    assert read.query() == Settings(rho=0.31, trees=100, seed=3).query()


@given(
    st.fixed_dictionaries(
        {name: st.sampled_from(r.values()) for name, r in Settings.rules().items()}
    )
)
def test_settings_survive_a_url(values):
    assert Settings().read(Settings(**values).query()) == Settings(**values)
