"""The bot protocol's question: a seat's view as a request, and back."""

from dataclasses import replace

from games.engine.cards import HAND_SIZE, Cards, put
from games.engine.errors import gettext_noop, quote
from games.engine.moves import KINDS, Deal, DraftCard
from games.engine.play import new_match
from games.engine.record.earlier_deals import read_earlier_deals, write_earlier_deals
from games.engine.record.errors import RecordError, located
from games.engine.record.fields import Fields, one_of
from games.engine.record.notation import (
    Json,
    lists,
    read_markers,
    read_rules,
    write_markers,
    write_opening,
    write_turn,
)
from games.engine.record.reader import MAX_DEALS
from games.engine.record.replaying import (
    Replay,
    cards_shown,
    play_turn,
    read_turns,
    specials_shown,
)
from games.engine.state import Phase, Scores, State, Turn
from games.engine.variants.special_cards import COPIES, FACE_UP
from games.engine.view import SeatView, view_for

ASKS: tuple[Phase, ...] = ("card", "row", "draft", "team")
MAX_TOTAL = 10_000

DISAGREES = gettext_noop("%(key)s does not agree with the deal so far, which gives %(value)s.")


def request_for(view: SeatView) -> Json:
    """The question put to an awaited seat. Being made from a view, it holds no secret."""
    if view.seat is None or not view.is_awaited:
        raise RecordError(gettext_noop("This seat has nothing to decide now."))
    turns = [write_turn(turn) for turn in view.turns]
    variants = {
        "hands": lists(view.open_hands),
        "pool": list(view.pool),
        "markers": write_markers(view.board),
        "flippable": list(view.flippable),
        "waiting": [pick.card for pick in view.queue],
        "specials": list(view.specials),
        "specials_left": view.specials_left,
        "earlier_deals": write_earlier_deals(view.earlier_deals),
    }
    return {
        "ask": view.phase,
        "rules": view.rules.options(),
        "deal_number": view.deal_number,
        "seat": view.seat + 1,
        "hand": list(view.hand),
        "totals": list(view.totals),
        "rows": lists(view.board.rows),
        "deal": write_opening(view.opening, view.game) | {"turns": turns},
    } | {key: value for key, value in variants.items() if value}


def result_for(view: SeatView) -> Json:
    """What a bot that asks for it is told once a deal has ended."""
    if view.seat is None or view.phase not in ("deal", "over") or not view.scores:
        raise RecordError(gettext_noop("No deal has just ended for this seat."))
    turns = [write_turn(turn) for turn in view.turns]
    return {
        "tell": "result",
        "rules": view.rules.options(),
        "deal_number": view.deal_number,
        "seat": view.seat + 1,
        "heads": list(view.scores[-1]),
        "totals": list(view.totals),
        "finished": view.phase == "over",
        "winners": [seat + 1 for seat in view.winners],
        "deal": write_opening(view.opening, view.game) | {"turns": turns},
    }


def view_from_request(request: object) -> SeatView:
    """The view that a request describes, found by replaying its deal.

    Earlier deals are known only by their sum, which `scores` books on the latest of them.
    """
    with located():
        fields = Fields(request)
        ask = fields.word("ask", ASKS)
        totals = fields.numbers("totals", required=True)
        start = new_match(read_rules(fields), len(totals))
        deals = start.rules.last_deal or MAX_DEALS
        start = replace(start, deal_number=fields.index("deal_number", deals, default=1))
        seat = fields.index("seat", start.seats - start.rules.extra_seats)
        hands = _read_hands(fields, start, seat, ask)
        if ask == "draft":
            state = _replay_draft(start, hands)
        else:
            state = _replay_deal(start, fields, hands, seat, ask)
        if state.phase != ask or seat not in state.awaited:
            raise RecordError(
                gettext_noop('By the deal so far, seat %(seat)d is not asked for "%(ask)s".'),
                seat=seat + 1,
                ask=ask,
            )
        view = view_for(state, seat)
        _check_agreement(fields, view, hands)
        face_down = fields.number("specials_left", default=0)
        return replace(
            view,
            totals=totals,
            scores=_earlier_scores(view, totals),
            open_hands=view.open_hands if "hands" in fields else (),
            specials_left=min(max(face_down, 0), len(KINDS) * COPIES - FACE_UP),
            earlier_deals=read_earlier_deals(fields, start),
        )


def _read_hands(fields: Fields, start: State, seat: int, ask: Phase) -> dict[int, Cards]:
    """The hands that the seat may see, as they are now."""
    hand = tuple(sorted(fields.numbers("hand", required=True)))
    practising = start.rules.is_practice(start.deal_number + 1)
    if "hands" not in fields or not (start.rules.hands == "open" or practising):
        return {seat: hand}
    hands = [tuple(sorted(cards)) for cards in fields.lists("hands")]
    if len(hands) != start.seats - start.rules.extra_seats or hands[seat] != hand:
        raise RecordError(
            gettext_noop('"hands" must hold every player\'s hand, "hand" among them.')
        )
    if ask != "draft" and len(set(map(len, hands))) > 1:
        raise RecordError(gettext_noop("All hands must be of one size, from 1 to 10 cards."))
    return dict(enumerate(hands))


def _replay_draft(start: State, hands: dict[int, Cards]) -> State:
    if start.rules.dealing != "draft" or len(hands) != start.seats:
        raise RecordError(gettext_noop('A draft request needs the rules of a draft and "hands".'))
    replay = Replay(start).then(Deal())
    left = {seat: list(hand) for seat, hand in hands.items()}
    while replay.state.phase == "draft" and left[seat := replay.state.awaited[0]]:
        replay = replay.then(DraftCard(seat, left[seat].pop()))
    return replay.state


def _replay_deal(
    start: State, fields: Fields, hands: dict[int, Cards], seat: int, ask: Phase
) -> State:
    number = start.deal_number + 1
    deal = Fields(fields.required("deal"))
    turns = read_turns(deal, number, start.seats)
    replay = Replay(start).then(_dealt(start, fields, deal, turns, hands, seat))
    waiting = len(fields.numbers("waiting", required=True)) if ask == "team" else 0
    for turn_number, turn in enumerate(turns, 1):
        under_way = ask != "card" and turn_number == len(turns)
        with located(number, turn_number):
            replay = play_turn(replay, turn, waiting=waiting if under_way else None)
    return replay.state


def _dealt(
    start: State,
    fields: Fields,
    deal: Fields,
    turns: tuple[Turn, ...],
    hands: dict[int, Cards],
    seat: int,
) -> Deal:
    """As much of the deal as the seat knows."""
    rows = deal.lists("rows", required=True)
    dealt = cards_shown(turns, start, rows)
    for holder, hand in hands.items():
        # A card that was shown is in the hand again if Replace took it back.
        played = tuple(card for card in dealt[holder] if card not in hand)
        dealt = put(dealt, holder, played + hand)
    length = len(turns) + len(hands[seat])
    if not 1 <= length <= HAND_SIZE:
        raise RecordError(gettext_noop("The hand and the turns played must make 1 to 10 cards."))
    face_up = tuple(one_of("specials", item, KINDS) for item in fields.items("specials"))
    return Deal(rows, dealt, specials_shown(turns) + face_up, length, read_markers(deal))


def _check_agreement(fields: Fields, view: SeatView, hands: dict[int, Cards]) -> None:
    derived: dict[str, tuple[object, object]] = {
        "rows": (fields.lists("rows", required=True), view.board.rows),
        "hand": (tuple(sorted(fields.numbers("hand"))), view.hand),
        "pool": (tuple(sorted(fields.numbers("pool"))), view.pool),
        "waiting": (fields.numbers("waiting"), tuple(pick.card for pick in view.queue)),
        "markers": (
            write_markers(view.board.with_markers(*read_markers(fields))),
            write_markers(view.board),
        ),
    }
    if len(hands) > 1:
        derived["hands"] = (tuple(hands.values()), view.open_hands)
    for key, (stated, value) in derived.items():
        if key in fields and stated != value:
            raise RecordError(DISAGREES, key=quote(key), value=quote(value))


def _earlier_scores(view: SeatView, totals: Scores) -> tuple[Scores, ...]:
    earlier = tuple(total - now for total, now in zip(totals, view.totals, strict=True))
    if min(earlier) < 0 or max(totals) > MAX_TOTAL:
        raise RecordError(DISAGREES, key=quote("totals"), value=quote(view.totals))
    if view.deal_number == 1:
        return ()
    return ((0,) * view.seats,) * (view.deal_number - 2) + (earlier,)
