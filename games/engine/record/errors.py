"""What is wrong with a record or a bot's message, and where."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.engine.errors import EngineError, gettext_noop


class RecordError(EngineError):
    """A malformed or illegal record. `translated` gives its line in another language."""


@contextmanager
def located(deal: int | None = None, turn: int | None = None) -> Iterator[None]:
    """Turn any refusal into a `RecordError` that names the deal and the turn."""
    try:
        yield
    except EngineError as cause:
        if deal is None:
            raise RecordError(cause.template, **cause.values) from cause
        if turn is None:
            template = gettext_noop("Deal %(deal)d: %(cause)s")
            raise RecordError(template, deal=deal, cause=cause) from cause
        template = gettext_noop("Deal %(deal)d, turn %(turn)d: %(cause)s")
        raise RecordError(template, deal=deal, turn=turn, cause=cause) from cause
