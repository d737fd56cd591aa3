"""Positions for the bots' tests."""

from dataclasses import replace

from games.engine import Deal, Pick, Rules, apply, new_match, view_for


def position(rows, *hands, picks=(), totals=None, **options):
    """The first seat's view of these rows and hands; `totals` are heads from an earlier deal."""
    state = new_match(Rules.of(options if totals else {"deals": 1} | options), len(hands))
    if totals:
        state = replace(state, deal_number=1, scores=(tuple(totals),))
    state = apply(state, Deal(tuple(map(tuple, rows)), tuple(map(tuple, hands))))
    for seat, card in enumerate(picks):
        state = apply(state, Pick(seat, card))
    return view_for(state, 0)
