"""Trying a decision again: the question, and how the new answer compares."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.board.reasons import decimal
from games.bots.review import Option
from games.bots.review.results import INACCURACY, NEAR_TIE, Judgement, Tenths, tenths


def name_of(option: Option) -> str:
    if option.row is not None:
        return _("row %(row)d") % {"row": option.row + 1}
    wording = _("the flipped %(card)d") if option.flipped else _("the %(card)d")
    return wording % {"card": option.card}


@dataclass(frozen=True)
class Attempt:
    judgement: Judgement
    answer: Option

    @property
    def cost(self) -> Tenths:
        return self.answer.heads - (self.judgement.better or self.judgement.played).heads

    @property
    def is_right(self) -> bool:
        return self.cost < tenths(INACCURACY)

    @property
    def words(self) -> str:
        if self.cost <= NEAR_TIE:
            words = _("Yes! Nothing is better than %(answer)s.")
        elif self.is_right:
            words = _("Good: %(answer)s is only %(cost)s heads behind the best.")
        elif self.answer == self.judgement.played:
            words = _("No: %(answer)s is the move that was made in the match.")
        else:
            words = _("No: %(answer)s is %(cost)s heads behind the best.")
        return words % {"answer": name_of(self.answer), "cost": decimal(self.cost)}
