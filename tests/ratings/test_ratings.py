import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import combinations
from math import log
from random import Random
from statistics import fmean
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from accounts.errors import Refusal
from accounts.models import Sanction
from games.bots.ratings import BOT_RATINGS
from games.engine import Pick, TakeRow
from games.models import Match, Rating, Table, codec
from games.models.ratings import FIRST_DEVIATION, FIRST_VALUE
from games.ratings import actions as ratings
from games.ratings.actions import restore_ratings, void_ratings
from games.ratings.queries import Strength, strengths_after
from games.tables import idle, seating
from games.tables.ending import end_match
from tests.history.staging import end, finish, start, win
from tests.support import tables as staged
from tests.support.people import client_of, text

NEWCOMER = Strength(FIRST_VALUE, FIRST_DEVIATION)


def changes(match):
    return [player.rating_change for player in match.players.all()]


def value_of(user):
    return Rating.objects.get(user=user).value


def lapse(code):
    Table.objects.update(active_at=timezone.now() - timedelta(days=2))
    idle.close_if_idle(code)
    return Match.objects.get()


@pytest.mark.parametrize("seats", range(2, 11))
def test_among_equals_a_better_place_gains_more_and_a_shared_one_the_same(seats):
    random = Random(seats)
    for _ in range(30):
        heads = [random.randrange(seats) for _seat in range(seats)]
        ranks = [sum(other < own for other in heads) for own in heads]
        after = strengths_after([NEWCOMER] * seats, ranks)
        for (rank, new), (later, other) in combinations(sorted(zip(ranks, after, strict=True)), 2):
            assert new == pytest.approx(other) if rank == later else new.value > other.value
        assert fmean(new.value for new in after) == pytest.approx(FIRST_VALUE)
        assert all(abs(new.value - FIRST_VALUE) < 105 for new in after)
        assert all(new.deviation < FIRST_DEVIATION for new in after)


def test_a_tie_costs_the_stronger_player():
    strong, weak = strengths_after([Strength(1700, 60), Strength(1300, 60)], [0, 0])
    assert strong.value < 1700
    assert weak.value > 1300


def test_playing_bots_alone_finds_a_players_strength():
    random, bots, player, values = Random(1), [1200, 1400, 1500], NEWCOMER, []
    for _ in range(400):
        # Gumbel noise of this scale gives each pair the odds that their ratings state.
        days = [true - 173.7 * log(random.expovariate(1)) for true in (1250, *bots)]
        ranks = [sum(other > own for other in days) for own in days]
        player = strengths_after([player, *(Strength(bot, 0) for bot in bots)], ranks)[0]
        values.append(player.value)
    assert fmean(values[30:]) == pytest.approx(1250, abs=30)


def test_a_rated_match_is_rated_once_and_bots_keep_their_ratings(db):
    ada = staged.person("Ada")
    match = staged.play_out(start([ada, "easy"], rated=True))
    end_match(match.pk, codec.decode_state(match.state))
    own, bot = match.players.all()
    assert value_of(ada) == pytest.approx(FIRST_VALUE + own.rating_change)
    assert (bot.rating_before, bot.rating_change) == (BOT_RATINGS["easy"], None)
    assert (ada.rating.matches, ada.seats.get().matches) == (1, 1)


def test_an_unrated_match_changes_no_rating(db):
    assert changes(win(*staged.people(2))) == [None, None]
    assert not Rating.objects.exists()


def test_places_history_and_ratings_agree_on_a_tie(db):
    players = staged.people(4)
    match = finish(players, [2, 9, 9, 20], rated=True)
    first, second, also_second, last = changes(match)
    assert [player.place for player in match.players.all()] == [1, 2, 2, 4]
    assert first > second == also_second > last
    assert "<b>2</b> <small>of 4</small>" in text(client_of(players[2]).get("/matches/"))


def test_who_abandons_keeps_their_place_but_is_rated_last(db):
    ada, ben, cleo = staged.people(3)
    match = finish([ada, ben, cleo], [0, 5, 9], covered=[0], rated=True)
    left, best, other = changes(match)
    assert [player.place for player in match.players.all()] == [1, 2, 3]
    assert best > other > left
    page = text(client_of(ben).get(match.get_absolute_url()))
    assert "Ada abandoned the match, so the rating counts them last" in page


def test_a_match_marks_new_ratings_as_provisional_and_no_change_as_neither_gain_nor_loss(db):
    ada, ben, cleo = staged.people(3)
    match = finish([ada, ben, cleo], [0, 5, 9], rated=True)
    Rating.objects.filter(user=ada).update(matches=10)
    page = text(client_of(ben).get(match.get_absolute_url()))
    assert all(f">{rating}<" in page for rating in ("1362", "1300?", "1238?"))
    assert 'muted"><span class="visually-hidden">Rating change </span>±0<' in page


def test_leaving_together_does_not_dodge_a_loss(db):
    ada, ben = staged.people(2)
    code = start([ada, ben], rated=True, hands=[[1, 90], [71, 91]])
    for move in (Pick(0, 1), Pick(1, 71), TakeRow(0, 0)):
        staged.make(code, move)
    seating.leave(code, ada.pk)
    seating.leave(code, ben.pk)
    behind, ahead = changes(lapse(code))
    assert behind < 0 < ahead


def test_a_match_that_lapsed_during_an_outage_is_not_rated(db):
    match = lapse(start(staged.people(2), rated=True))
    assert (match.status, match.rated, changes(match)) == ("abandoned", False, [None, None])


def test_a_table_that_a_moderator_closes_is_nobodys_fault(db):
    ada, ben = staged.people(2)
    code = start([ada, ben], rated=True)
    seating.leave(code, ben.pk)
    staged.call_off(code)
    match = Match.objects.get()
    assert (match.rated, changes(match)) == (False, [None, None])
    assert not match.players.filter(abandoned=True).exists()


def test_abandoning_again_brings_a_time_out(db):
    ada = staged.person("Ada")
    for _ in range(2):
        finish([ada, "easy"], [0, 5], covered=[0], rated=True)
    assert ada.sanctions.get().kind == Sanction.Kind.SUSPENSION


def test_an_opponent_who_was_deleted_during_the_match_still_counts(db):
    ada, ben = staged.people(2)
    code = start([ada, ben], rated=True)
    seating.leave(code, ben.pk)
    ben.delete()
    gain, none = changes(end(code, [9, 0]))
    assert gain > 0
    assert none is None


def test_voiding_subtracts_the_changes_once_and_later_matches_stand(db):
    ada, ben = staged.people(2)
    voided, later = win(ada, ben, rated=True), win(ada, "hard", rated=True)
    before, client = value_of(ada), client_of(ada)

    assert [void_ratings(voided), void_ratings(voided)] == [True, False]
    assert value_of(ada) == pytest.approx(FIRST_VALUE + changes(later)[0])
    assert value_of(ben) == pytest.approx(FIRST_VALUE)
    page = text(client.get(voided.get_absolute_url()))
    assert "has voided this match" in page and "New rating" not in page
    profile = client.get(f"/players/{ada.pk}/").context
    assert (profile["matches"], profile["rating"].matches) == (1, 1)
    assert profile["rating_chart"].series[0].values == pytest.approx([FIRST_VALUE, value_of(ada)])

    assert [restore_ratings(voided), restore_ratings(voided)] == [True, False]
    assert value_of(ada) == pytest.approx(before)
    assert client.get(f"/players/{ada.pk}/").context["matches"] == 2


def test_a_running_match_cannot_be_voided(db):
    start(staged.people(2), rated=True)
    with pytest.raises(Refusal, match="still running"):
        void_ratings(Match.objects.get())


def test_two_matches_of_the_same_players_end_at_once(transactional_db, monkeypatch):
    def slowly(*arguments):
        time.sleep(0.1)
        return strengths_after(*arguments)

    def end_with_the_other(code):
        together.wait()
        try:
            return end(code, [3, 12])
        finally:
            connection.close()

    monkeypatch.setattr(ratings, "strengths_after", slowly)
    ada, ben = staged.people(2)
    together = Barrier(2)
    for played in (2, 4):  # without a rating yet, then with one
        codes = [start([ada, ben], rated=True), start([ben, ada], rated=True)]
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(end_with_the_other, codes))
        for rating in Rating.objects.all():
            gained = sum(rating.user.played.values_list("rating_change", flat=True))
            assert (rating.matches, rating.value) == (played, pytest.approx(FIRST_VALUE + gained))
    assert Rating.objects.count() == 2
