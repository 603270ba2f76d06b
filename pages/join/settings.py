from dataclasses import dataclass

from labs.hand_tree import Split
from pages.parts.lesson.settings import BaseSettings
from pages.parts.lesson.splits import hand_splits


@dataclass(frozen=True)
class Settings(BaseSettings):
    draft: tuple[Split, ...] = hand_splits("The split that you are placing")

    def query(self) -> dict[str, str]:
        return super().query() if self.draft else {}
