"""A puzzle and its verdict, drawn with the live table's parts."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board.aids import tracker_context
from games.board.hand import Hand, draw_buttons, hand_context, open_hands_context
from games.board.reasons import decimal
from games.board.regions import Context
from games.board.rows import rows_context
from games.board.rules_summary import rule_lines
from games.bots.advice import facts_of
from games.bots.puzzles import Position, Puzzle
from games.engine import SeatView
from games.review.causes import Explanation


@dataclass(frozen=True)
class Question:
    """It has only the position, so a page before the answer cannot give that away."""

    position: Position

    @cached_property
    def view(self) -> SeatView:
        return self.position.view()

    @cached_property
    def parts(self) -> Context:
        view = self.view
        others = (_("Player %(number)d") % {"number": seat} for seat in range(2, view.seats + 1))
        return {
            **rows_context(view),
            **hand_context(view),
            **open_hands_context(view, (_("You"), *others)),
            **tracker_context(view),
            "variants": rule_lines(view.rules)[1:],
        }

    @property
    def prompt(self) -> str:
        if waiting := self.position.waiting:
            return _("Your %(stray)s fits nowhere. Take a row.") % {"stray": waiting[0]}
        return _("Which card is best?")

    @property
    def buttons(self) -> SafeString:
        return SafeString(draw_buttons(self.parts["hand"]))

    @property
    def waiting(self) -> list[tuple[int, SafeString]]:
        return Hand(self.position.waiting, self.view.game, None).each()

    @property
    def takes(self) -> list[tuple[int, int, int]]:
        """Each row that may be taken, its heads, and those of the cow's jump."""
        takes = (facts_of(self.view, move) for move in self.view.choices())
        return [((each.row or 0) + 1, each.heads, each.jump) for each in takes]


@dataclass(frozen=True)
class Cost:
    choice: int
    heads_on_card: int
    heads: str
    right: bool


@dataclass(frozen=True)
class Verdict:
    puzzle: Puzzle
    chosen: int

    @property
    def right(self) -> bool:
        return self.puzzle.is_right(self.chosen)

    @property
    def advice(self) -> str:
        puzzle = self.puzzle
        compared = puzzle.trap if self.right else self.chosen
        values = {
            "chosen": self._name(self.chosen),
            "best": self._name(puzzle.best),
            "trap": self._name(puzzle.trap),
            "cost": decimal(puzzle.costs[compared]),
        }
        if not self.right:
            words = _("Choosing %(chosen)s costs %(cost)s heads. Best is %(best)s.")
        elif self.chosen == puzzle.best:
            words = _("Best is %(best)s. Choosing %(trap)s would cost %(cost)s heads.")
        else:
            words = _(
                "Choosing %(chosen)s is about as good as %(best)s, "
                "while %(trap)s would cost %(cost)s heads."
            )
        return words % values

    @cached_property
    def cause(self) -> Explanation:
        return Explanation(self.puzzle.causes[self.puzzle.trap if self.right else self.chosen])

    @property
    def costs(self) -> list[Cost]:
        puzzle, deck = self.puzzle, self.puzzle.position.view().game.deck
        return [
            Cost(choice, deck.heads([choice]), decimal(cost), puzzle.is_right(choice))
            for choice, cost in puzzle.costs.items()
        ]

    def _name(self, choice: int) -> str:
        if self.puzzle.position.waiting:
            return _("row %(row)d") % {"row": choice}
        return _("the %(card)d") % {"card": choice}
