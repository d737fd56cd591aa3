"""Shipped puzzles through their pages."""

import pytest
from django.test import Client

from accounts.models import User
from games.bots.puzzles import shipped
from games.models import PuzzleAnswer, PuzzleRating, Solver
from games.puzzles.queries import themes
from games.review.causes import Explanation
from tests.puzzles.solving import action, answer, first, id_on, send
from tests.support.people import PASSWORD, client_of, log_in, set_policy, sign_up, text, who

pytestmark = pytest.mark.django_db
VERDICT = 'id="verdict"'


def test_looking_makes_no_guest_and_gives_nothing_away(client):
    key = id_on(client.get("/puzzles/"))
    assert id_on(client.get("/puzzles/")) == key
    puzzle = shipped()[key]
    for address in ("/puzzles/", f"/puzzles/{key}/?chose={puzzle.best}"):
        page = text(client.get(address))
        assert f"{puzzle.position.seats} players, turn {puzzle.position.turn} of 10" in page
        assert all(f'<i class="seen">{card}</i>' in page for card in puzzle.position.gone)
        assert not any(word in page for word in ("verdict", "is-cause", "is-right", "data-cause"))
    assert client.get("/puzzles/run/").status_code == client.get("/puzzles/own/").status_code == 200
    assert not User.objects.exists()


@pytest.mark.parametrize("right", [True, False])
def test_an_answer_moves_both_ratings_once(client, right):
    key = id_on(client.get("/puzzles/"))
    puzzle, page = shipped()[key], text(answer(client, right=right))
    assert VERDICT in page
    assert ("Solved" in page, "Missed" in page) == (right, not right)
    assert " ".join(Explanation(puzzle.causes[puzzle.trap]).sentence.split()) in page
    assert 'id="rating-change"' in page
    ratings = Solver.objects.get().value, PuzzleRating.objects.get().value
    assert (ratings[0] > 1300, ratings[1] < puzzle.rating) == (right, right)

    for choice in (puzzle.best, puzzle.trap):
        assert "Only your first answer" in text(send(client, f"/puzzles/{key}/", puzzle, choice))
    assert (Solver.objects.get().value, PuzzleRating.objects.get().value) == ratings
    assert PuzzleAnswer.objects.get().right == right
    assert id_on(client.get("/puzzles/")) != key


def test_an_equally_good_answer_is_right(client):
    key, puzzle = first(lambda puzzle: len(puzzle.costs) - len(puzzle.causes) > 1)
    (other, *_) = puzzle.costs.keys() - puzzle.causes.keys() - {puzzle.best}
    assert "is about as good as" in text(send(client, f"/puzzles/{key}/", puzzle, other))
    assert PuzzleAnswer.objects.get().right


@pytest.mark.parametrize("choice", ["", "0", "105", "²", "1" * 5000, "\0"])
def test_a_choice_that_is_none_is_refused(client, choice):
    key, puzzle = first(lambda puzzle: not puzzle.position.waiting)
    refusal = send(client, f"/puzzles/{key}/", puzzle, choice)
    assert (refusal.status_code, "Choose a card from your hand." in text(refusal)) == (400, True)
    assert not User.objects.exists()


def test_an_unknown_puzzle_and_a_site_without_guests(client):
    assert client.get("/puzzles/00000000/").status_code == 404
    assert "Log in to play" not in text(client.get("/puzzles/"))
    set_policy(guests=False)
    assert "Log in to play" in text(client.get("/puzzles/"))
    assert "Log in to play" in text(answer(client))


def test_the_next_puzzle_fits_the_solver(client):
    answer(client)
    for rating in (900, 1900):
        Solver.objects.update(value=rating)
        assert abs(shipped()[id_on(client.get("/puzzles/"))].rating - rating) < 200


def test_a_theme_lasts_from_puzzle_to_puzzle(client):
    for theme in themes():
        address = f"/puzzles/?theme={theme}"
        assert shipped()[id_on(client.get(address))].theme == theme
    assert f'class="btn btn-primary btn-sm" href="{address}"' in text(answer(client, address))
    assert id_on(client.get("/puzzles/?theme=none")) == id_on(client.get("/puzzles/"))


def test_a_run_gets_harder_and_ends_at_the_third_miss(client):
    client.post("/puzzles/run/")
    ratings = []
    for right in (True, False, True, True, False, True, False):
        client.post("/puzzles/run/")  # No way out of a run.
        page = client.get("/puzzles/run/")
        puzzle = shipped()[id_on(page)]
        ratings.append(puzzle.rating)
        for _twice in range(2):
            verdict = send(client, action(page), puzzle, puzzle.best if right else puzzle.trap)
    assert ratings[-1] > ratings[0] + 150
    assert "4 solved, 3 missed" in text(verdict)
    assert "The run is over" in text(client.get("/puzzles/run/"))
    assert "0 solved, 0 missed" in text(client.post("/puzzles/run/", follow=True))
    assert Solver.objects.get().best_run == 4


def test_a_guest_keeps_their_progress_on_signing_up_and_logging_in(client):
    answer(client)
    rating, shared = Solver.objects.get().value, PuzzleAnswer.objects.get().puzzle
    sign_up(client, "Ada")
    ada = who(client)
    assert (ada.is_guest, ada.solver.value) == (False, rating)

    guest = Client()
    answer(guest, f"/puzzles/{shared}/", right=False)
    guest.post("/puzzles/run/")
    answer(guest, "/puzzles/run/")
    rating = who(guest).solver.value
    log_in(guest, "Ada")
    solver = Solver.objects.get()
    assert (solver.user, solver.value, solver.best_run) == (ada, rating, 1)
    assert "1 solved, 0 missed" in text(client.get("/puzzles/run/"))

    exported = client_of(ada).post("/accounts/export/").json()["puzzles"]
    assert [each["right"] for each in exported["answers"]] == [True, True]
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert not Solver.objects.exists()
    assert not PuzzleAnswer.objects.exists()


def test_answers_are_limited(client, settings):
    settings.THROTTLE_SCALE = 0.01
    assert [answer(client).status_code for _ in range(4)][-1] == 429
