"""Today's share of the work: what was left this morning, spread over the days that remain."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from ..progress import Event
from .reviews import interview_at, milliseconds

DAYS_WITH_NO_DATE = 7
MOST_A_DAY = 25  # of one kind


class Share(NamedTuple):
    wanted: int  # today
    done: int  # today
    left: list[str]  # in all, in order


class Pace(NamedTuple):
    morning: int  # when today began
    days_to_go: int | None

    @classmethod
    def of(cls, events: Sequence[Event], now: int) -> "Pace":
        """With no date there is no time zone either, so a day is the server's."""
        interview = interview_at(events, now)
        moment = datetime.fromtimestamp(now / 1000, interview.tzinfo if interview else None)
        morning = moment.replace(hour=0, minute=0, second=0, microsecond=0)
        return cls(milliseconds(morning), (interview - morning).days if interview else None)

    def share(self, pool: Iterable[str], finished: Sequence[Event], spare: int = 0) -> Share:
        """`finished` are the events that finish their subject. `spare` days stay free at the end."""
        before = {event.subject for event in finished if event.at < self.morning}
        ever = {event.subject for event in finished}
        this_morning = [each for each in pool if each not in before]
        left = [each for each in this_morning if each not in ever]
        days = DAYS_WITH_NO_DATE if self.days_to_go is None else self.days_to_go
        wanted = min(MOST_A_DAY, math.ceil(len(this_morning) / max(1, days - spare)))
        return Share(wanted, min(wanted, len(this_morning) - len(left)), left)
