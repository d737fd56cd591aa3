"""Positions as text: rows between bars, with their markers, as in `10 14 cow | 30 | 50 | 70`."""

from games.engine import Deal, Marker, Pick, Rules, TakeRow, apply, new_match, view_for


def position(text, *hands, specials=(), **options):
    """A deal with these rows and hands. `mountain>2` is a marker on its way to row 2."""
    rows, markers = [], []
    for row, words in enumerate(part.split() for part in text.split("|")):
        rows.append(tuple(int(word) for word in words if word.isdigit()))
        for kind, _, goal in (word.partition(">") for word in words if not word.isdigit()):
            markers.append(Marker(kind, row, int(goal) - 1 - row if goal else 0))
    deal = Deal(tuple(rows), tuple(map(tuple, hands)), tuple(specials), markers=tuple(markers))
    return apply(new_match(Rules.of(options), len(hands)), deal)


def drawn(state):
    def markers(row):
        for marker in state.board.markers:
            if marker.row == row:
                yield marker.kind + (f">{row + 1 + marker.heading}" if marker.heading else "")

    rows = enumerate(state.board.rows)
    return " | ".join(" ".join([*map(str, cards), *markers(row)]) for row, cards in rows)


def play(state, *cards, flipped=(), rows=()):
    """Pick a card for each player, then choose these rows, counted from 1 as in the drawing."""
    for seat, card in enumerate(cards):
        state = apply(state, Pick(seat, card, card in flipped))
    for row in rows:
        state = apply(state, TakeRow(state.awaited[0], row - 1))
    return state


def one_turn(text, *cards, flipped=(), rows=(), **options):
    """The drawing and each seat's heads after these cards are played on that position."""
    state = position(text, *([card] for card in cards), **options)
    state = play(state, *cards, flipped=flipped, rows=rows)
    assert not state.queue, f"card {state.queue[0].card} fits nowhere"
    return drawn(state), totals(state)


def totals(state):
    return list(view_for(state, None).totals)


def waiting(state):
    return [pick.card for pick in state.queue]
