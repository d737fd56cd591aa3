"""What Leave promises about the way back is true."""

import pytest

from games.tables import hosting
from tests.support import tables
from tests.support.people import client_of


@pytest.mark.django_db
@pytest.mark.parametrize("has_company", [True, False])
@pytest.mark.parametrize("is_locked", [True, False])
def test_the_link_leads_back_exactly_when_leave_says_so(is_locked, has_company):
    ada, ben = tables.people(2)
    code = tables.lobby(ada, ben) if has_company else tables.lobby(ben)
    hosting.set_locked(code, (ada if has_company else ben).pk, is_locked)
    client = client_of(ben)
    promised = "Its link leads back" in client.get(f"/t/{code}/").text
    client.post(f"/t/{code}/leave/")
    client.post(f"/t/{code}/join/")
    assert bool(tables.now(code).table.seat_of(ben.pk)) == promised
