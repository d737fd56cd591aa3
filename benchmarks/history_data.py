"""A site's worth of finished matches, inserted in bulk. No list reads moves, so none is stored."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import bots
from games.engine import Rules, apply, new_match, shuffle, view_for
from games.models import Match, Player, Rating, codec

MATCHES_AN_ACCOUNT = 20
BATCH = 2000
RULES = ({}, {}, {"deals": 1}, {"deck": "trimmed"}, {"ends": "both"})
CASUAL_MATCHES = 200
REGULAR_PLAYS_ONE_IN = 50


@transaction.atomic
def fill(count: int) -> dict[str, User]:
    """Accounts grow with the matches. Returns two players to view the pages as."""
    random, state = Random(1), _a_final_state()
    casual, regular, *crowd = users = User.objects.bulk_create(
        User(name=f"Player {n}", username=f"player {n}") for n in range(count // MATCHES_AN_ACCOUNT)
    )
    Rating.objects.bulk_create(
        Rating(user=user, value=random.gauss(1500, 120), matches=random.randrange(1, 60))
        for user in users
    )
    Rating.objects.filter(user__in=[casual, regular]).update(value=1500, matches=50)
    first = timezone.now() - timedelta(minutes=count)
    for start in range(0, count, BATCH):
        numbers = range(start, min(start + BATCH, count))
        matches = Match.objects.bulk_create(
            Match(
                status=Match.Status.FINISHED,
                rules=random.choice(RULES),
                listed=random.random() < 0.5,
                rated=random.random() < 0.5,
                state=state,
                ended_at=first + timedelta(minutes=number),
            )
            for number in numbers
        )
        players = []
        for number, match in zip(numbers, matches, strict=True):
            people = random.sample(crowd, random.randint(1, 4))
            if number % (count // CASUAL_MATCHES) == 0:
                people[0] = casual
            elif number % REGULAR_PLAYS_ONE_IN == 1:
                people[0] = regular
            players += _players(match, people, random)
        Player.objects.bulk_create(players)
    return {"A player": casual, "A regular": regular}


def _players(match: Match, people: list[User], random: Random) -> list[Player]:
    sitters = [*people, *[None] * random.randint(1, 2)]
    totals = [random.randrange(80) for _ in sitters]
    return [
        Player(
            match_id=match.pk,
            seat=seat,
            user_id=user and user.pk,
            bot="" if user else random.choice(bots.LEVELS),
            heads=heads,
            place=1 + sum(other < heads for other in totals),
            rating_change=random.gauss(0, 10) if user and match.rated else None,
            ended_at=match.ended_at,
            counts=True,
            table_size=len(sitters),
            turns=50,
        )
        for seat, (user, heads) in enumerate(zip(sitters, totals, strict=True))
    ]


def _a_final_state() -> str:
    """A real one, so that a match's row is as wide as on a real site."""
    random, state = Random(1), new_match(Rules(), 4)
    while state.phase != "over":
        choices = view_for(state, state.awaited[0]).choices() if state.awaited else ()
        state = apply(state, random.choice(choices) if choices else shuffle(state, random))
    return codec.encode(state)
