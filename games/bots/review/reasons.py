"""Reasons in words. They speak of the position, so reviews, hints and puzzles share them."""

from collections.abc import Callable, Sequence

from games.bots.review.earlier_reasons import EARLIER_SENTENCES
from games.bots.review.results import Reason, Tenths
from games.engine.errors import gettext_noop

SENTENCES = EARLIER_SENTENCES | {
    "full-row": gettext_noop(
        "The %(card)s goes to row %(row)s, which is full. Unless another card gets there first,"
        " it takes %(price)s."
    ),
    "wide-gap": gettext_noop(
        "The %(card)s is %(gap)s away from the %(neighbour)s in row %(row)s. Other cards can fill"
        " the row first and make it the sixth card."
    ),
    "diverted": gettext_noop(
        "The %(card)s goes to row %(row)s, but a lower card can take that row first. The "
        "%(card)s then lands in row %(other_row)s, as its sixth card."
    ),
    "restarted": gettext_noop(
        "The %(card)s goes to row %(row)s, the cheapest. A low card can take that row first, "
        "and the cards between the two can then fill it."
    ),
    "preceded": gettext_noop(
        "The %(card)s goes to row %(row)s, but other cards can change the rows before it is placed."
    ),
    "needless-row": gettext_noop(
        "The %(card)s fits no row, and even the cheapest costs %(price)s."
    ),
    "cow-jump": gettext_noop(
        "The %(card)s goes to the cow in row %(row)s, and her jump costs %(price)s."
    ),
    "more-likely": gettext_noop(
        "It takes heads in this turn %(risk)s of the time, the %(better)s only %(better_risk)s."
    ),
    "better-is-safe": gettext_noop(
        "It takes heads in this turn %(risk)s of the time, while the %(better)s is safe."
    ),
    "more-heads": gettext_noop(
        "On average it takes %(now)s heads in this turn, the %(better)s only %(better_now)s."
    ),
    "cheap-now": gettext_noop("The %(better)s can take row %(row)s now, for just %(price)s."),
    "pay-to-open": gettext_noop("The %(better)s can take row %(row)s now, for %(price)s."),
    "dear-later": gettext_noop("Kept for later, it takes %(later)s heads on average."),
    "opens-row": gettext_noop(
        "That makes a place for the %(cards)s, and saves %(saved)s heads in all."
    ),
    "clears-row": gettext_noop(
        "That empties the row in front of the %(cards)s, and saves %(saved)s heads in all."
    ),
    "safe-now": gettext_noop("The %(better)s is safe in row %(row)s now."),
    "fits-now": gettext_noop(
        "The %(better)s can go to row %(row)s now, for %(better_now)s heads on average."
    ),
    "gamble-now": gettext_noop(
        "Played now, the %(better)s takes only %(better_now)s heads on average, as another card "
        "often takes a row before it."
    ),
    "stranded": gettext_noop(
        "Kept for later, it risks fitting no row any more, and takes %(later)s heads on average."
    ),
    "sixth-later": gettext_noop(
        "Kept for later, it risks being a sixth card, and takes %(later)s heads on average."
    ),
    "can-wait": gettext_noop("The %(card)s can wait."),
    "closes-row": gettext_noop(
        "The %(card)s goes to row %(row)s and shuts out the %(cards)s, still in hand. Losing that"
        " place costs %(extra)s heads on average."
    ),
    "fills-row": gettext_noop(
        "The %(card)s fills up row %(row)s, which is also the row for the %(cards)s. Running into"
        " it later costs %(extra)s heads more on average."
    ),
    "wastes-row": gettext_noop(
        "The %(card)s takes row %(row)s, the cheapest. Paying for the %(cards)s later then costs "
        "%(extra)s heads more on average."
    ),
    "could-wait": gettext_noop(
        "The %(card)s would still be a safe move in a later turn. Without it in reserve, playing "
        "the %(cards)s costs %(extra)s heads more on average."
    ),
    "only-safe-card": gettext_noop(
        "The %(card)s is the only card here that stays safe for a later turn. Without it in "
        "reserve, playing the %(cards)s costs %(extra)s heads more on average."
    ),
    "left-low": gettext_noop(
        "After the %(card)s, the rows offer less to the %(cards)s than after the %(better)s. "
        "Fitting no row later costs %(extra)s heads more on average."
    ),
    "left-risky": gettext_noop(
        "After the %(card)s, the %(cards)s will more often meet a full row than after the "
        "%(better)s. That costs %(extra)s heads on average."
    ),
    "dear-row": gettext_noop(
        "Row %(row)s costs %(price)s, and row %(better_row)s only %(better_price)s."
    ),
    "dear-row-with-cow": gettext_noop(
        "Counting the cow’s jump, row %(row)s costs %(price)s, and row %(better_row)s only "
        "%(better_price)s."
    ),
    "row-was-a-place": gettext_noop(
        "Row %(row)s is the place for the %(cards)s, and taking it gives that place up. That "
        "costs %(extra)s heads more later than taking row %(better_row)s."
    ),
    "row-stays-a-threat": gettext_noop(
        "Taking row %(better_row)s clears it out of the way of the %(cards)s. Left on the table, "
        "it costs %(extra)s heads more later."
    ),
    "row-needed-later": gettext_noop(
        "Row %(row)s is the cheap row to keep for the %(cards)s. With it gone, fitting no row "
        "later costs %(extra)s heads more than after taking row %(better_row)s."
    ),
    "row-leaves-low": gettext_noop(
        "Taking row %(row)s leaves worse rows for the %(cards)s than taking row %(better_row)s. "
        "Fitting no row later costs %(extra)s heads more on average."
    ),
    "row-leaves-risky": gettext_noop(
        "After taking row %(row)s, the %(cards)s will more often meet a full row than after "
        "taking row %(better_row)s. That costs %(extra)s heads on average."
    ),
    "flip-missed": gettext_noop(
        "Flipped, the %(better)s is placed as if it were %(value)s, and so at a better moment of "
        "this turn."
    ),
    "flip-harms": gettext_noop(
        "Flipped, the %(card)s is placed as if it were %(value)s, and so at a worse moment of "
        "this turn."
    ),
    "flip-wasted": gettext_noop(
        "Flipping the %(card)s gains too little. There is only one flip a deal, and it is worth "
        "more later."
    ),
    "draft-low": gettext_noop(
        "The %(card)s risks fitting no row. It takes %(later)s heads on average, the %(better)s "
        "only %(better_later)s."
    ),
    "draft-risky": gettext_noop(
        "The %(card)s risks being a sixth card. It takes %(later)s heads on average, the "
        "%(better)s only %(better_later)s."
    ),
    "spares-buffalo": gettext_noop(
        "The %(card)s lets the buffalo off: after the %(better)s, it takes %(extra)s heads more "
        "on average."
    ),
    "burdens-team": gettext_noop(
        "The %(card)s leaves worse rows for the team-mates: they take %(extra)s heads more on "
        "average than after the %(better)s."
    ),
    "row-spares-buffalo": gettext_noop(
        "Taking row %(row)s lets the buffalo off: after taking row %(better_row)s, it takes "
        "%(extra)s heads more on average."
    ),
    "row-burdens-team": gettext_noop(
        "Taking row %(row)s leaves worse rows for the team-mates: they take %(extra)s heads more "
        "on average than after taking row %(better_row)s."
    ),
    "mixed": gettext_noop("There is no single cause: several small risks add up."),
    "for-the-win": gettext_noop(
        "With the match so near its end, though, it did little harm to the chance of winning."
    ),
}
IN_TENTHS = {"now", "better_now", "extra", "later", "better_later", "saved", "cost"}
IN_PER_CENT = {"risk", "better_risk"}
IN_HEADS = {"price"}


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def sentence(
    reason: Reason,
    translate: Callable[[str], str] = str,
    decimal: Callable[[Tenths], str] = lambda tenths: f"{tenths / 10:.1f}",
    heads: Callable[[int], str] = lambda count: f"{count} head{'s' * (count != 1)}",
    listed: Callable[[Sequence[str]], str] = _listed,
) -> str:
    """In English, unless the functions speak another language.

    >>> sentence(Reason(("cheap-now",), {"better": 4, "row": 2, "price": 1}))
    'The 4 can take row 2 now, for just 1 head.'
    """

    def show(name: str, number: int) -> str:
        if name in IN_HEADS:
            return heads(number)
        return decimal(number) if name in IN_TENTHS else f"{number}{'%' * (name in IN_PER_CENT)}"

    shown = {name: show(name, number) for name, number in reason.numbers.items()}
    if reason.cards:
        shown["cards"] = listed([str(card) for card in reason.cards])
    return " ".join(translate(SENTENCES[key]) % shown for key in reason.keys)
