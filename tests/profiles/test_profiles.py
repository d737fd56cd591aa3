import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import sanctions
from games.board.charts import Bar, BarChart
from games.engine import Deal, Rules
from games.models import Rating
from games.tables import starting
from tests.history.staging import finish, links, start, win
from tests.support import tables as staged
from tests.support.people import PASSWORD, client_of, log_in, set_policy, text

pytestmark = pytest.mark.django_db


def profile(player, viewer=None):
    return (client_of(viewer) if viewer else Client()).get(f"/players/{player.pk}/")


def rivals(response):
    return {str(name): (r.ahead, r.level, r.behind) for name, r in response.context["rivals"]}


def test_a_profile_has_win_share_heads_by_table_size_and_head_to_head():
    ada, ben = staged.people(2)
    finish([ada, ben], [4, 10], rated=True)
    finish([ada, ben], [11, 11])
    finish([ada, ben, "easy", "easy"], [9, 2, 30, 1])
    page = profile(ada, ada)
    shares = [page.context[key] for key in ("matches", "wins", "win_share", "fair_share")]
    assert shares == [3, 2, 67, 42]
    bars = page.context["heads_chart"].bars
    assert [(bar.label, bar.value) for bar in bars] == [("2 seats", 7.5), ("4 seats", 9)]
    assert rivals(page) == {"Ben": (1, 1, 1), "Easy bot": (1, 0, 1)}
    assert "provisional" in text(page)


def test_heads_a_deal_count_the_turns_played_and_no_practice_deal():
    ada = staged.person("Ada")
    rules = {"target": 20, "stop": "at-once", "practice_deal": True}
    code = start([ada, "easy"], rules=rules)
    own = staged.play_out(code).players.first()
    final = staged.now(code).state
    assert own.turns == 10 * (final.deal_number - 2) + len(final.turns)
    (bar,) = profile(ada, ada).context["heads_chart"].bars
    assert bar.value == pytest.approx(10 * own.heads / own.turns)


def test_retried_and_unfinished_matches_are_listed_but_do_not_count():
    ada = staged.person("Ada")
    deal = Deal(((10,), (30,), (50,), (70,)), ((11,), (31,)))
    staged.play_out(
        starting.play_from(ada, Rules(deals=1), [None, "easy"], [(deal, "dealer")]).code
    )
    staged.call_off(start([ada, "easy"]))
    page = profile(ada, ada)
    assert (page.context["matches"], len(links(page))) == (0, 2)


def test_others_do_not_learn_who_met_at_unlisted_tables():
    ada, ben, cleo = staged.people(3)
    finish([ada, ben, cleo], [1, 2, 3])
    win(ada, "hard", listed=True)
    assert list(rivals(profile(ada))) == ["Hard bot"]
    assert list(rivals(profile(ada, ben))) == ["Ben", "Hard bot"]


def test_an_unlisted_match_changes_nothing_on_a_profile_but_the_rating():
    ada, ben = staged.people(2)
    win(ada, ben, listed=True, rated=True)

    def page():
        return re.sub(
            r'(?i)csrf\S* *(value=|:) *"\w+|value="[\w:-]{20,}|\d+\?', "", text(profile(ada))
        )

    before = page()
    win(ben, ada, rated=True)
    finish([ada, "easy", "hard"], [9, 2, 30])
    finish([ada], [1, 20], rules={"coop": "buffalo"})
    assert page() == before
    own = profile(ada, ada).context
    assert (own["matches"], len(own["teams"]), len(own["rating_chart"].steps)) == (3, 1, 3)


def test_a_rating_and_its_change_add_up_as_they_are_shown():
    ada = staged.person("Ada")
    match = win(ada, "hard", rated=True)
    match.players.filter(user=ada).update(rating_before=1300.4, rating_change=10.4)
    page = text(client_of(ada).get(match.get_absolute_url()))
    assert ">1311?<" in page
    assert set(re.findall(r"Rating change </span>(.*?)<", page)) == {"+11"}


def test_the_buffalo_has_a_team_result_and_a_personal_record():
    ada = staged.person("Ada", guest=True)
    results = [(2, 9), (1, 20), (6, 12)]
    narrow, best, lost = (finish([ada], heads, rules={"coop": "buffalo"}) for heads in results)
    client = client_of(ada)
    page = text(client.get(best.get_absolute_url()))
    assert "The team beat the buffalo" in page
    assert "Your personal record for a team of this size: won by 18 heads." in page
    assert best.get_absolute_url() in text(client.get(narrow.get_absolute_url()))
    assert "The buffalo won" in text(client.get(lost.get_absolute_url()))
    own = profile(ada, ada)
    assert own.context["matches"] == 0
    assert "2 of 3" in text(own)
    assert "by 18 heads" in text(own)


def test_a_guests_profile_is_their_own_and_follows_them_into_an_account():
    ada, guest = staged.person("Ada"), staged.person("Gast", guest=True)
    ada.set_password(PASSWORD)
    ada.save()
    win(guest, "easy")
    assert profile(guest, ada).status_code == 404
    assert Client().get(f"/players/{'9' * 30}/").status_code == 404
    log_in(client_of(guest), "Ada")
    assert profile(ada, ada).context["wins"] == 1


def test_the_leaderboard_ranks_settled_ratings_and_leaves_out_the_banned():
    people = staged.people(6)
    standing = [(1510, 10), (1620, 40), (1900, 3), (1800, 30), (1500, 0), (1700, 20)]
    for user, (value, played) in zip(people, standing, strict=True):
        Rating.objects.create(user=user, value=value, matches=played)
    people[5].is_active = False
    people[5].save()
    sanctions.impose(None, people[3], "ban", "Cheating")
    page = text(client_of(people[0]).get("/leaderboard/"))
    assert re.findall(r'/players/\d+/">(\w+)</a>', page) == ["Ben", "Ada", "Cleo"]
    assert all(words in page for words in ("1900?", "rank 2", "Expert bot"))


def test_a_closed_site_shows_its_players_only_to_members():
    ada = staged.person("Ada")
    set_policy(guests=False, signup="closed")
    for url in ("/leaderboard/", f"/players/{ada.pk}/"):
        assert Client().get(url).status_code == 302
        assert client_of(ada).get(url).status_code == 200


def test_the_number_of_queries_does_not_grow_with_the_matches():
    def queries():
        counts = []
        for url in ("/matches/", "/matches/?opponent=Ben", f"/players/{ada.pk}/", "/leaderboard/"):
            with CaptureQueriesContext(connection) as captured:
                assert client.get(url).status_code == 200
            counts.append(len(captured))
        return counts

    ada, ben, *others = staged.people(6)
    client = client_of(ada)
    win(ada, ben, rated=True)
    Rating.objects.update(matches=10)
    queries()
    with_one = queries()
    for other in others:
        finish([ada, ben, other, "easy"], [1, 2, 3, 4], rated=True, listed=True)
    assert queries() == with_one


def test_a_chart_keeps_decimal_points_in_german_and_has_its_figures_as_text():
    ada = staged.person("Ada")
    for _ in range(3):
        win(ada, "hard", rated=True, listed=True)
    page = text(Client().get(f"/players/{ada.pk}/", headers={"Accept-Language": "de"}))
    (points,) = re.findall(r'points="([^"]+)"', page)
    assert [float(point.split(",")[0]) for point in points.split()] == [0, 33.33, 66.67, 100]
    assert f'<td class="num">{ada.rating.value:.0f}</td>' in page


def test_a_negative_bar_runs_left_from_zero():
    chart = BarChart("Luck", [Bar("good", -1), Bar("bad", 3)], signed=True)
    assert [row[1:] for row in chart.rows] == [("0", "25", "−1.0"), ("25", "75", "+3.0")]
