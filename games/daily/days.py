"""Which day it is, and streaks. A day runs from midnight to midnight in UTC, for everyone."""

import math
from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

DAY = timedelta(days=1)
PRACTICE_DAYS = 365


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), UTC)


def seconds_until(moment: datetime) -> int:
    return max(0, math.ceil((moment - timezone.now()).total_seconds()))


def oldest_open_day() -> date:
    """An attempt that was begun on its day counts if it is finished by the end of the next."""
    return today() - DAY


def may_be_played(day: date) -> bool:
    return 0 <= (today() - day).days <= PRACTICE_DAYS


def streak(played: Collection[date], last: date) -> int:
    """How many days in a row were played, up to and including `last`."""
    length = 0
    while last - length * DAY in played:
        length += 1
    return length


def longest_streak(played: Collection[date]) -> int:
    return max((streak(played, day) for day in played if day + DAY not in played), default=0)
