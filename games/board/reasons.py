"""The search's reasons in the visitor's language."""

from django.utils.formats import number_format
from django.utils.translation import gettext, npgettext

from games.board.wording import joined
from games.bots.review.reasons import sentence
from games.bots.review.results import Reason, Tenths


def decimal(tenths: Tenths) -> str:
    return number_format(f"{tenths / 10:.1f}", 1).replace("-", "\N{MINUS SIGN}")


def in_words(reason: Reason) -> str:
    return sentence(reason, gettext, decimal, _price, joined)


def _price(heads: int) -> str:
    return npgettext("what a row costs", "%d head", "%d heads", heads) % heads
