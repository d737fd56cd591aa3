"""The coach's numbers are those of the deal."""

import pytest
from django.urls import reverse

from games.engine import view_for
from games.tutorial.lessons import LESSONS, state_after


def test_the_deal_goes_as_the_coach_says():
    assert state_after(1).board.rows[:2] == ((8, 11), (23, 27, 29))
    assert view_for(state_after(3), 0).totals == (0, 0, 15)
    choosing = view_for(state_after(4), 0)
    assert [choosing.game.deck.heads(row) for row in choosing.board.rows] == [7, 3, 5, 8]
    assert state_after(5).board.rows[3] == (71, 74, 77, 82, 85)
    end = view_for(state_after(len(LESSONS)), 0)
    assert (end.totals, end.winners) == ((3, 10, 15), (0,))


@pytest.mark.django_db
@pytest.mark.parametrize("decision", ["0.0", "0.8", "x"])
def test_a_step_that_does_not_exist_is_refused(client, decision):
    fields = {"decision": decision, "move": "pick", "card": 29}
    assert client.post(reverse("tutorial_move"), fields).status_code == 400


@pytest.mark.django_db
@pytest.mark.parametrize(("step", "status"), [(1, 200), (8, 200), (0, 404), (9, 404), ("x", 404)])
def test_the_address_names_the_step(client, step, status):
    assert client.get(reverse("tutorial"), {"step": step}).status_code == status
