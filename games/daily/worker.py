"""What a deal needs with nobody pressing anything. Any number of processes may do it."""

from django.db import transaction
from django.db.models import Q

from games.daily.actions import OPPONENTS, RULES
from games.daily.days import oldest_open_day
from games.engine import apply, new_match, view_for
from games.models import DailyDeal, Match
from games.runtime import database
from games.runtime.thinking import think_repeatably
from games.tables.arranged import lift_embargo
from games.tables.log import next_deal


async def look_after_deals() -> None:
    for deal in await database.read(deals_with_work):
        if deal.expert_heads is None:
            await database.write(store_expert_heads, deal.pk, await expert_heads(deal.seed))
        await database.write(open_up, deal.pk)


def deals_with_work() -> list[DailyDeal]:
    closed = Q(embargoed=True, day__lt=oldest_open_day())
    return list(DailyDeal.objects.filter(Q(expert_heads=None) | closed).order_by("-day"))


async def expert_heads(seed: str) -> int:
    """What `expert` takes in the player's seat, against the same bots, seeing what they see."""
    levels = ("expert", *OPPONENTS)
    state = new_match(RULES, len(levels))
    state = apply(state, next_deal(state, seed))
    while state.phase != "over":
        seat = state.awaited[0]
        state = apply(state, await think_repeatably(levels[seat], view_for(state, seat), seed))
    return view_for(state, None).totals[0]


def store_expert_heads(deal_id: int, heads: int) -> None:
    DailyDeal.objects.filter(pk=deal_id, expert_heads=None).update(expert_heads=heads)


@transaction.atomic
def open_up(deal_id: int) -> None:
    """If no attempt can count any more, the deal's matches become like any others."""
    for deal in DailyDeal.objects.filter(pk=deal_id, day__lt=oldest_open_day(), embargoed=True):
        # By the seed, which retried positions have too.
        lift_embargo(Match.objects.filter(seed=deal.seed).values_list("pk", flat=True))
        DailyDeal.objects.filter(pk=deal_id).update(embargoed=False)
