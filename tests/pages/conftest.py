import pytest

from labs.classes.hall import Hall
from pages.parts.classes import classroom


@pytest.fixture
def hall(tmp_path, monkeypatch):
    monkeypatch.setattr(classroom, "HALL", Hall(f"sqlite:///{tmp_path}/classes.sqlite"))
    return classroom.HALL
