"""Everything the engine refuses, each with a sentence that names the cause."""

import json
from collections.abc import Callable


def gettext_noop(text: str) -> str:
    """Mark a sentence for the site's translators; the engine itself speaks English."""
    return text


class EngineError(Exception):
    """A refusal whose sentence is kept apart from its values, so that it can be translated."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values if values else template)
        self.template = template
        self.values = values

    def translated(self, gettext: Callable[[str], str]) -> str:
        """The sentence in another language, with any refusal that it quotes."""
        values = {
            name: value.translated(gettext) if isinstance(value, EngineError) else value
            for name, value in self.values.items()
        }
        return gettext(self.template) % values if values else gettext(self.template)


class InvalidRules(EngineError):
    """The options are unknown, out of range, or cannot be combined."""


class IllegalDeal(EngineError):
    """The cards dealt are no position of this game."""


class IllegalMove(EngineError):
    """The move is not allowed now."""


def quote(value: object) -> str:
    """A value as an error may quote it: short, on one line, and spelt as in JSON."""
    text = json.dumps(value, ensure_ascii=False, default=repr)
    return printable(text if len(text) <= 40 else text[:39] + "…")


def printable(text: str) -> str:
    r"""Text that cannot break a line or steer a terminal.

    >>> print(printable("Zoë\x1b[2J"))
    Zoë\x1b[2J
    """
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
