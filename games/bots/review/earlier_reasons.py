"""The sentences that reviews stored by release 1.0 refer to. No new review does."""

from games.engine.errors import gettext_noop

EARLIER_SENTENCES = {
    "fits-nowhere": gettext_noop("The %(card)s fitted no row."),
    "sixth-card": gettext_noop("The %(card)s was heading for row %(row)s, which was full."),
    "overtaken": gettext_noop(
        "The %(card)s was heading for row %(row)s, but other cards could get in first."
    ),
    "cow": gettext_noop("The %(card)s was heading for row %(row)s."),
    "riskier": gettext_noop(
        "Its chance of taking heads in this turn was %(risk)s, against %(better_risk)s for "
        "the %(better)s."
    ),
    "dearer": gettext_noop(
        "It stood to take %(now)s heads in this turn, the %(better)s only %(better_now)s."
    ),
    "pay-now": gettext_noop(
        "The %(better)s stood to take %(extra)s heads more in this turn, but to save %(later)s "
        "in the turns after it."
    ),
    "later": gettext_noop(
        "The trouble lay in the later turns. The hand left after the %(better)s stood to take "
        "%(later)s heads fewer in them."
    ),
    "flip": gettext_noop(
        "The card was right, but not its place in the order: a flip decides when it is laid, "
        "and there is only one a deal."
    ),
    "team": gettext_noop(
        "With the %(better)s, the team stood to end the deal %(cost)s heads better off against "
        "the buffalo."
    ),
    "cheaper-row": gettext_noop(
        "Row %(row)s held %(stake)s heads, and row %(better_row)s only %(better_stake)s."
    ),
    "cheaper-with-cow": gettext_noop(
        "Counting the cow’s jump, row %(row)s cost %(stake)s heads, and row %(better_row)s only "
        "%(better_stake)s."
    ),
    "better-row": gettext_noop(
        "What mattered most was the board that was left. After taking row %(better_row)s, the "
        "cards still in hand stood to take %(later)s heads fewer."
    ),
    "team-row": gettext_noop(
        "After taking row %(better_row)s, the team stood to end the deal %(cost)s heads better off "
        "against the buffalo."
    ),
    "draft": gettext_noop(
        "With the %(better)s in it, this hand stood to take %(cost)s heads fewer in the deal."
    ),
}
