"""What people do on the site of a release's fixtures. Some things end, and some are left open."""

import asyncio
from datetime import timedelta

import time_machine
from django.conf import settings
from django.utils import timezone

from accounts.models import User
from games.bots import warm_up
from games.daily import worker
from games.matchmaking.gathering import gather
from games.matchmaking.seating import seat
from games.models import DailyDeal, Notice, Table
from games.notifications import here, sending
from games.programs import ladder
from games.review.jobs import request_review
from tests.notifications.steps import tell
from tests.puzzles.solving import action, answer
from tests.support import daily, tables
from tests.support.events import Event
from tests.support.people import PASSWORD, client_of, set_policy
from tests.support.programs import program
from tests.support.push_service import PushService
from tests.support.reviews import blundered_match, make_reviews
from tests.tables.steps import press

HEADS = {"heads1": 7, "heads2": 19}


def use_the_site():
    """The ended matches by name, and what visitors keep: a cookie, a token and addresses."""
    warm_up(settings.CACHE_DIR / "kernel")
    set_policy(guests=True, signup="open")
    zoe, ben = (User.objects.get(name=name) for name in ("Zoë", "Ben"))
    cleo = User.objects.create_user("Cleo", "cleo@example.org", PASSWORD)
    guest = client_of(tables.person("Ines", guest=True))
    greedy = program(zoe, on_ladder=True)

    matches = {
        "ladder": tables.play_out(ladder.start_match().code),
        "queue": wait_for_people(zoe, ben),
        "taken-over": take_a_seat(zoe, cleo),
        "slow": tables.play_out(tables.match(ben, cleo, clock=24 * 3600)),
        "event": hold_tournaments(guest),
    }
    pad = keep_score(guest)
    play_the_daily_deal(zoe, guest)
    solve_puzzles(zoe, guest)
    make_friends(zoe, ben, cleo)
    tables.match(zoe, cleo, clock=72 * 3600)
    tables.match(ben, greedy)
    Table.objects.get(code=tables.match(ben, "easy")).unseated.add(cleo)
    waiter = client_of(ben)
    token = waiter.get("/").cookies["csrftoken"].value  # With it, the form leaves a receipt.
    waiter.post("/play/people/", {"rated": "on", "csrfmiddlewaretoken": token})
    queue_notices(cleo)
    return matches, {
        "guest": guest.cookies[settings.SESSION_COOKIE_NAME].value,
        "program": greedy.token,
        "pad": pad,
    }


def wait_for_people(*users):
    def after(seconds):
        clock.shift(timedelta(seconds=seconds))
        here.record("fixtures", here.Here({user.pk: frozenset("/") for user in users}))
        for party in gather():
            seat(party)

    with time_machine.travel(timezone.now() - timedelta(seconds=20)) as clock:
        for user in users:
            client_of(user).post("/play/people/")
        after(0)
        after(6)
        for user in users:
            client_of(user).post("/play/people/agree/")
        after(0)
    return tables.play_out(Table.objects.get(match__origin="queue").code)


def take_a_seat(host, spectator):
    code = tables.match(host, "easy", rules={"deals": 2}, takeovers=True)
    press(spectator, "claim", code, seat=tables.now(code).table.seats[1].id)
    return tables.play_out(code)


def hold_tournaments(guest):
    """One with the same cards is in its second round, and one with real cards is over."""
    cup = Event("Ada", "Dev", name="Frühlingscup", table_size=2, same_cards="on")
    cup.join("Ines", guest)
    cup.do("bots", level="easy", count=1)
    cup.play(1)
    cup.do(f"tables/{cup.tables(1)[0].pk}", heads_0=5, heads_1=6)
    cup.do("notice", notice="Cake at four")
    cup.do("start", number=2)
    tables.play_out(cup.tables(2)[0].table.code)

    club = Event("Eli", name="Club night", kind="real", table_size=2, round_count=1)
    club.do("names", names="Fay")
    club.do("start", number=1)
    club.organiser.post(club.tables(1)[0].pad.pencil_path)
    club.organiser.post(f"/scorepad/{club.tables(1)[0].pad.code}/deals/1/", HEADS)
    return cup.tables(1)[1].match


def keep_score(guest):
    pad = guest.post("/scorepad/", {"name1": "Ann", "name2": "Jörg"}).url
    guest.post(f"{pad}deals/1/", HEADS)
    return pad


def play_the_daily_deal(user, guest):
    daily.play(guest)
    tables.play_until(daily.begin(client_of(user)), lambda state: state.turn_number == 3)
    deal = DailyDeal.objects.get()
    worker.store_expert_heads(deal.pk, asyncio.run(worker.expert_heads(deal.seed)))


def solve_puzzles(user, guest):
    for right in (True, False):
        answer(guest, right=right)
    request_review(blundered_match(user), 0)
    make_reviews()
    client = client_of(user)
    client.post(action(client.get("/puzzles/own/")), {"card": 11})


def make_friends(zoe, ben, cleo):
    for follower, followed in [(zoe, cleo), (cleo, zoe), (ben, cleo)]:
        client_of(follower).post(f"/players/{followed.pk}/follow/")
    client_of(cleo).post("/friends/settings/", {"inviters": "friends", "appears_offline": "on"})
    client_of(zoe).post("/friends/table/", {"player": cleo.pk})


def queue_notices(user):
    """A push and a mail, which are yet to be sent."""
    settings.MAIL_ENABLED = True
    phone = client_of(user)
    with PushService() as service:
        settings.PUSH_SERVICES = [service.url]
        phone.post("/notices/push/on/", service.subscription())
    phone.post("/notices/mail/", {"mail": "on"})
    tell(user)
    Notice.objects.filter(user=user).exclude(due_at=None).update(due_at=timezone.now())
    sending.queue_deliveries()
