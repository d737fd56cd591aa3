"""A line that a feature shows one user on every page."""

from collections.abc import Callable, Collection, Hashable, Mapping
from typing import NamedTuple


class Strip(NamedTuple):
    """`template` gets `about`, and draws one `<p>` and then small buttons, which use `hx-post`.

    It is drawn twice, also behind the bell, so it has no ids.
    A phone's table has room only for the first button of an urgent strip. The rest is a tap away.
    """

    template: str
    about: Hashable = None
    is_urgent: bool = False
    leads_to: str = ""  # the page on which it is not shown
    notice_id: int | None = None  # the notice whose place it takes behind the bell


Source = Callable[[Collection[int]], Mapping[int, Strip]]

SOURCES: list[Source] = []


def strip_source(source: Source) -> Source:
    """For a function from user ids to the strips of those who have one.

    It is asked once a second for all who are here, and for each page, so it makes one query.
    """
    SOURCES.append(source)
    return source
