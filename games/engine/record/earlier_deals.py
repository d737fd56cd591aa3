"""The deals before the present one, as a request to a bot states them."""

from dataclasses import replace
from functools import lru_cache

from games.engine.cards import Cards
from games.engine.moves import Deal
from games.engine.record.errors import located
from games.engine.record.fields import Fields
from games.engine.record.notation import Json, lists, write_turn
from games.engine.record.replaying import Replay, cards_shown, play_turn, read_turns
from games.engine.state import REMEMBERED_DEALS, EarlierDeal, State, Turn


def write_earlier_deals(deals: tuple[EarlierDeal, ...]) -> list[Json]:
    return [{"rows": lists(d.rows), "turns": list(map(write_turn, d.turns))} for d in deals]


def read_earlier_deals(request: Fields, start: State) -> tuple[EarlierDeal, ...]:
    """`start` is the match before its present deal. No more are read than it would remember."""
    count = 0 if start.rules.fan_card else min(REMEMBERED_DEALS, start.deal_number)
    stated = request.items("earlier_deals")[::-1][:count]
    deals = []
    for back, value in enumerate(stated):
        with located(number := start.deal_number - back):
            deal = Fields(value)
            rows, turns = deal.lists("rows", required=True), read_turns(deal, number, start.seats)
            deals.append(_replayed(replace(start, deal_number=number - 1), rows, turns))
    return tuple(deal for deal in reversed(deals) if deal.cards)


@lru_cache(maxsize=256)  # Every request of a match repeats them.
def _replayed(start: State, rows: tuple[Cards, ...], turns: tuple[Turn, ...]) -> EarlierDeal:
    replay = Replay(start).then(Deal(rows, cards_shown(turns, start, rows), length=len(turns)))
    for number, turn in enumerate(turns, 1):
        with located(start.deal_number + 1, number):
            replay = play_turn(replay, turn)
    return EarlierDeal.of(rows, replay.state.turns)
