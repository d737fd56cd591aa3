import pytest
from django.test import Client

from tests.support import tables
from tests.support.people import client_of, set_policy

HANDS = [[11, 12], [31, 32]]


def pages_of(match):
    ends = ("", "record.json", "replay/", "review/", "review/progress/")
    return [f"/matches/{match.slug}/{end}" for end in ends]


@pytest.mark.parametrize("signup", ["invitation", "closed"])
def test_only_accounts_see_a_closed_sites_people(ada, signup):
    guest, ben = tables.person("Gil", guest=True), tables.person("Ben")
    others = tables.play_out(tables.match(ada, "easy", hands=HANDS))
    own = tables.play_out(tables.match(guest, "easy", hands=HANDS))
    pages = ["/leaderboard/", f"/players/{ada.pk}/", *pages_of(others)]
    pages += [f"/reports/player/{ada.pk}/", f"/accounts/block/{ada.pk}/"]
    stranger, earlier_guest, member = Client(), client_of(guest), client_of(ben)
    assert {earlier_guest.get(page).status_code for page in pages} == {200}

    set_policy(guests=False, signup=signup)

    for page in pages:
        for outsider in (stranger, earlier_guest):
            assert outsider.get(page).get("Location") == f"/accounts/login/?next={page}", page
        assert member.get(page).status_code == 200
    assert {earlier_guest.get(page).status_code for page in pages_of(own)} == {200}
