"""Everything the engine refuses, each with a sentence that names the cause."""


def gettext_noop(text: str) -> str:
    """Mark a sentence for the site's translators; the engine itself speaks English."""
    return text


class EngineError(Exception):
    """A refusal whose sentence is kept apart from its values, so that it can be translated."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values if values else template)
        self.template = template
        self.values = values


class InvalidRules(EngineError):
    """The options are unknown, out of range, or cannot be combined."""


class IllegalDeal(EngineError):
    """The cards dealt are no position of this game."""


class IllegalMove(EngineError):
    """The move is not allowed now."""
