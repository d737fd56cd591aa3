from dataclasses import replace
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.errors import Refusal
from games.engine import Pick
from games.history.past import PastMatch
from games.models import Match, Review
from games.review.jobs import claim_review, renew_claim, request_review, store_review
from games.review.views import REVIEW_LIMIT
from games.tables import takeovers
from tests.support import tables
from tests.support.reviews import HANDS, ROWS, blundered_match, make_reviews, retried_match
from tests.support.tables import client_of, person

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return person("Ada", guest=True)


def url(match, name="match_review"):
    return reverse(name, args=[match.slug])


def reviewed(client, match, **query):
    client.get(url(match), query)
    make_reviews()
    return client.get(url(match), query)


def let_claims_lapse():
    Review.objects.update(due_at=timezone.now() - timedelta(seconds=1))


def test_the_page_waits_and_then_names_the_luck_and_the_blunder(ada):
    match, client = blundered_match(ada), client_of(ada)
    assert "<progress" in client.get(url(match)).text
    renew_claim(claim_review(), 40)
    assert 'value="40"' in client.get(url(match, "review_progress")).text
    let_claims_lapse()
    make_reviews()
    assert client.get(url(match, "review_progress"))["HX-Refresh"] == "true"
    page = client.get(url(match)).text
    for words in ("Review for Ada", "luck", "Blunder", "Better was the 11.", "Retry from here"):
        assert words in page
    assert Review.objects.get().findings.split.heads == match.players.first().heads


def test_stepping_to_a_decision_draws_only_that(ada):
    match, client = blundered_match(ada), client_of(ada)
    assert "<dt>blunder</dt><dd>1</dd>" in reviewed(client, match).text
    step = client.get(url(match), {"move": 1}, headers={"HX-Request": "true"}).text
    assert step.strip().startswith('<section id="moment"') and "Better was the 11." in step


def test_the_seat_is_the_visitors_own_unless_another_is_asked_for(ada, client):
    ben = person("<b>Ben</b>")
    match = blundered_match(ada, ben)
    assert "Review for &lt;b&gt;Ben" in reviewed(client_of(ben), match).text
    assert "Review for Ada" in reviewed(client_of(ben), match, seat=1).text
    assert "Review for Ada" in client.get(url(match)).text


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ({"seat": 0}, 404),
        ({"seat": 3}, 404),
        ({"seat": "x\0"}, 400),
        ({"seat": "9" * 5000}, 400),
        ({"move": 99}, 404),
        ({"move": "²"}, 400),
    ],
)
def test_a_wrong_address_is_refused(ada, query, status):
    assert reviewed(client_of(ada), blundered_match(ada), **query).status_code == status


def test_a_running_match_has_no_review(ada):
    tables.match(ada, "easy")
    match, client = Match.objects.get(), client_of(ada)
    assert client.get(url(match)).status_code == 404
    assert client.get(url(match, "review_progress")).status_code == 404
    assert client.post(url(match, "review_retry"), {"move": 1}).status_code == 404
    assert not Review.objects.exists()


def test_only_new_reviews_are_throttled(ada):
    match, client = blundered_match(ada), client_of(ada)
    client.get(url(match))
    with pytest.raises(Refusal):
        while True:
            REVIEW_LIMIT.spend(ada)
    assert client.get(url(match)).status_code == 200
    assert client.get(url(match), {"seat": 2}).status_code == 429


def test_a_move_made_by_the_clock_is_not_the_players(ada):
    code = tables.match(ada, "easy", rows=ROWS, hands=HANDS, clock=30)
    tables.run_out_clock(code)
    page = reviewed(client_of(ada), tables.play_out(code)).text
    assert "this move does not count as theirs" in page


def test_a_match_that_ended_before_its_first_turn(ada):
    tables.call_off(tables.match(ada, "easy"))
    assert "Nothing to review" in reviewed(client_of(ada), Match.objects.get()).text


def test_a_review_is_claimed_once_and_taken_over_when_the_claim_lapses(ada):
    request_review(blundered_match(ada), 0)
    first = claim_review()
    assert claim_review() is None
    let_claims_lapse()
    second = claim_review()
    store_review(first, "{}")
    assert not renew_claim(first, 50) and renew_claim(second, 50)
    assert not Review.objects.get().result


def test_a_review_that_keeps_failing_is_given_up_and_can_be_asked_for_again(ada):
    match, client = blundered_match(ada), client_of(ada)
    client.get(url(match))
    while claim_review():
        let_claims_lapse()
    assert "could not be made" in client.get(url(match)).text
    client.post(url(match))
    assert "Blunder" in reviewed(client, match).text


def test_a_review_by_an_older_method_is_made_anew(ada):
    match = blundered_match(ada)
    Review.objects.create(match=match, seat=0, method=0, result="{}", due_at=None)
    assert "Blunder" in reviewed(client_of(ada), match).text
    assert Review.objects.count() == 1


def test_a_stranger_retries_as_a_guest_with_nothing_picked_or_rated(client):
    ada, ben = tables.people(2)
    code = tables.match(ada, ben, rows=ROWS, hands=HANDS, rated=True, clock=30, hints=False)
    match = tables.play_out(code)
    reviewed(client, match, seat=2)
    assert client.post(url(match, "review_retry"), {"seat": 2, "move": 2}).status_code == 404
    response = client.post(url(match, "review_retry"), {"seat": 2, "move": 1})
    retry = retried_match()
    assert response.url == reverse("table", args=[retry.table.code]) and not retry.rated
    now = tables.now(retry.table.code)
    assert (now.state.picks, now.view(1).hand) == ((), (90, 91))
    assert [seat.bot for seat in now.table.seats] == ["hard", ""]


def test_no_figure_counts_the_practice_deal(ada):
    rules = {"deals": 1, "practice_deal": True}
    code = tables.match(ada, "easy", rows=ROWS, hands=HANDS, rules=rules)
    tables.make(code, Pick(0, 56))
    # To the turn's end: one that still waits for a row is not reviewed.
    tables.play_until(code, lambda s: (s.deal_number, len(s.turns), s.phase) == (2, 1, "card"))
    tables.call_off(code)
    client, match = client_of(ada), Match.objects.get()
    page = reviewed(client, match).context
    practice, counted = page["summary"].review.deals
    assert practice.decisions[0].is_mistake
    assert sum(count for *_names, count in page["summary"].counts) == len(counted.decisions)
    assert page["moment"].decision.deal == 2
    assert all(entry.decision.deal == 2 for entry in page["moment"].mistakes)
    assert "Better was the 11." in client.get(url(match), {"move": 1}).text


def test_the_chart_charges_a_draft_before_the_first_turn(ada):
    code = tables.match(ada, "easy", rules={"deals": 1, "dealing": "draft"})
    tables.play_until(code, lambda state: len(state.turns) == 2 and state.phase == "card")
    tables.call_off(code)
    summary = reviewed(client_of(ada), Match.objects.get()).context["summary"]
    assert summary.chart.steps == ["Start", "Deal 1, the draft", "Deal 1, turn 1", "Deal 1, turn 2"]
    *_, after_first_turn, at_the_end = summary.chart.series[0].values
    last_turn = summary.review.deals[0].turns[-1]
    assert at_the_end == summary.review.split.choices / 10
    assert at_the_end - after_first_turn == pytest.approx(last_turn.split.choices / 10)


@pytest.mark.parametrize(
    "rules",
    [
        {"dealing": "draft"},
        {"ends": "both", "practice_deal": True},
        {"fan_card": "jumping-cow"},
        {"fan_card": "flip"},
        {"coop": "buffalo"},
    ],
    ids=str,
)
def test_each_kind_of_decision_is_drawn_and_can_be_played_on(ada, rules):
    match = tables.play_out(tables.match(ada, "easy", rules={"deals": 1} | rules))
    client = client_of(ada)
    assert ("team-mates played" in reviewed(client, match).text) == ("coop" in rules)
    for kind, decision in {d.kind: d for d in Review.objects.get().findings.decisions}.items():
        page = client.get(url(match), {"move": decision.step})
        assert client.get(page.context["moment"].replay_url).status_code == 200
        client.post(url(match, "review_retry"), {"move": decision.step})
        code = Match.objects.latest("pk").table.code
        assert replace(tables.now(code).view(0), earlier_deals=()) == page.context["moment"].view
        assert tables.now(code).state.phase == kind
        retry = tables.play_out(code)
        assert PastMatch(retry).moves[: decision.step] == PastMatch(match).moves[: decision.step]
        assert retry.status == Match.Status.FINISHED


@pytest.mark.parametrize("rules", [{"deals": 2}, {"deals": 1, "practice_deal": True}])
def test_whoever_took_a_bots_seat_is_reviewed_from_then_on(ada, rules):
    code = tables.match(person("Ben"), "easy", hands=HANDS, rules=rules, takeovers=True)
    takeovers.claim(code, ada, tables.now(code).table.seats[1].id)
    page = reviewed(client_of(ada), tables.play_out(code))
    findings = Review.objects.get().findings
    assert (findings.seat, [deal.number for deal in findings.deals]) == (1, [2])
    assert page.context["moment"].decision.deal == 2
    assert not any(decision.covered for decision in findings.decisions)
