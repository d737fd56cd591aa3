from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.prepared import prepared
from games.models import Table
from tests.support import tables

pytestmark = pytest.mark.django_db


def test_a_prepared_query_gives_what_the_orm_gives_whatever_its_arguments():
    def build(code, since, host):
        rows = Table.objects.filter(active_at__gte=since, host=host, listed=True).exclude(code=code)
        return rows.order_by("pk").values_list("code", "rules", "hints", "deadline", "host__name")

    ada, ben = tables.people(2)
    codes = [tables.match(user, "easy", listed=True, clock=30) for user in (ada, ada, ben)]
    query, now, found = prepared(build), timezone.now(), []
    for code in (codes[0], "' OR %s --"):
        for since in (now - timedelta(minutes=1), now + timedelta(minutes=1)):
            assert query(code, since, ada.pk) == list(build(code, since, ada.pk))
            found.append(len(query(code, since, ada.pk)))
    assert found == [1, 0, 2, 0]


def test_a_set_of_ids_may_have_any_size():
    query = prepared(lambda ids: Table.objects.filter(host__in=ids).values_list("code"))
    ada, ben = tables.people(2)
    own, _other = (tables.match(user, "easy") for user in (ada, ben))
    assert query(set()) == []
    assert query({ada.pk}) == query({ada.pk, *range(2**40, 2**40 + 40_000)}) == [(own,)]
