"""The review where the player meets it: causes, trying again, the results and the profile."""

import msgspec
import pytest
from django.urls import reverse

from games.board.regions import Viewer
from games.engine import Pick
from games.live.topics import TOPICS, Subscription
from games.models import Match, Review
from games.review.jobs import request_review
from tests.support import tables
from tests.support.reviews import HANDS, ROWS, blundered_match, make_reviews
from tests.support.tables import client_of, person

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return person("Ada")


def reviewed(match):
    request_review(match, 0)
    make_reviews()
    return reverse("match_review", args=[match.slug])


def well_played_match(user):
    code = tables.match(user, "easy", rows=ROWS, hands=HANDS)
    tables.make(code, Pick(0, 11))
    return tables.play_out(code)


def test_a_mistake_marks_its_cards_and_row_and_links_its_principle(ada):
    page = client_of(ada).get(reviewed(blundered_match(ada))).text
    assert 'data-cause-rows="3"' in page and 'class="is-played is-cause"' in page
    assert '<a href="/rules/#mines">Principle: Full rows</a>' in page


def test_a_review_stored_without_causes_keeps_its_words(ada):
    url = reviewed(blundered_match(ada))
    stored = msgspec.json.decode(Review.objects.get().result)
    judgement = stored["deals"][0]["turns"][0]["decisions"][0]["judgement"]
    del judgement["cause"]
    judgement["reason"] = {"keys": ["sixth-card"], "numbers": {"card": 56, "row": 3}}
    Review.objects.update(result=msgspec.json.encode(stored).decode())
    client = client_of(ada)
    assert "The 56 was heading for row 3, which was full." in client.get(url).text
    assert "Your choices" in client.get(reverse("profile", args=[ada.pk])).text


def test_trying_again_asks_before_it_answers(ada):
    client, url = client_of(ada), reviewed(blundered_match(ada))
    question = client.get(url, {"move": 1, "ask": 1}).text
    assert "Which card would you choose now?" in question and "answer=2" in question
    for spoiler in ("Better was", "is-better", "is-cause", "Principle", 'data-cause-rows="3"'):
        assert spoiler not in question
    right, wrong = (client.get(url, {"move": 1, "answer": n}).text for n in (1, 2))
    assert "Yes! Nothing is better than the 11." in right
    assert "No: the 56 is the move that was made" in wrong and "Better was the 11." in wrong
    assert [client.get(url, {"answer": n}).status_code for n in (0, 3, "x")] == [404, 404, 400]


def pushed(user, argument):
    topic = TOPICS["review"]
    subscription = Subscription(None, Viewer("en", user_id=user and user.pk), argument)
    return topic.draw(subscription, topic.stamps([subscription])[0]).html


def test_the_results_ask_for_the_players_own_review_and_show_its_split(ada, client):
    match = blundered_match(ada)
    url = reverse("review_split", args=[match.slug])
    assert url in client_of(ada).get(reverse("table", args=[match.table.code])).text
    client.post(url)
    assert not Review.objects.exists()
    assert "Weighing every move" in client_of(ada).post(url).text
    assert "Weighing every move" in pushed(ada, match.slug)
    make_reviews()
    split = pushed(ada, match.slug)
    assert split == client_of(ada).get(url).text
    assert all(words in split for words in ("The deal", "Choices", "Luck", "move=1&amp;ask=1"))
    assert "Choices" not in pushed(None, match.slug) + pushed(person("Ben"), match.slug)
    assert not pushed(ada, "no\0slug")


def test_an_embargoed_match_shows_no_split_anywhere(ada):
    match, client = blundered_match(ada), client_of(ada)
    reviewed(match)
    Match.objects.update(embargoed=True)
    assert "Choices" not in pushed(ada, match.slug)
    assert client.post(reverse("review_split", args=[match.slug])).status_code == 403
    assert "Your choices" not in client.get(reverse("profile", args=[ada.pk])).text


@pytest.mark.parametrize("rules", [{"fan_card": "flip"}, {"coop": "buffalo"}], ids=str)
def test_luck_is_not_shown_by_itself_where_it_is_biased(ada, rules):
    code = tables.match(ada, "easy", rules={"deals": 1} | rules)
    tables.play_until(code, lambda state: len(state.turns) == 2 and state.phase == "card")
    tables.call_off(code)
    page = client_of(ada).get(reviewed(Match.objects.get()))
    summary = page.context["summary"]
    assert [name for name, _figure in summary.figures] == ["The deal and luck", "Choices"]
    assert "luck" not in summary.headline and len(summary.chart.series) == 1
    assert "cannot fairly be told" in page.text


@pytest.mark.parametrize(
    ("matches", "trend"),
    [
        ("bbww", "Your choices are improving."),
        ("wwbb", "Your choices have slipped."),
        ("bwwb", "No clear change yet."),
        ("bw", "A trend shows after four"),
    ],
)
def test_the_profile_shows_the_trend_and_the_commonest_mistake(ada, matches, trend):
    for letter in matches:
        reviewed({"b": blundered_match, "w": well_played_match}[letter](ada))
    url = reverse("profile", args=[ada.pk])
    page = client_of(ada).get(url).text
    assert trend in page and "<strong>Full rows</strong>" in page
    assert 'href="/puzzles/?theme=full-row"' in page
    assert 'id="choices"' not in client_of(person("Ben")).get(url).text
