"""A write under a table's lock is published, or it fails."""

import pytest

from games.models import ChatMessage, Seat, Table
from games.tables.changes import locked, publish
from games.tables.snapshots import read_snapshot
from tests.support import tables

pytestmark = pytest.mark.django_db

WRITES = {
    "update": lambda table: Seat.objects.update(covered=True),
    "insert": lambda table: ChatMessage.objects.create(table_id=table.id, author_id=table.host_id),
    "delete": lambda table: Seat.objects.filter(position=1).delete(),
    "many to many": lambda table: Table(pk=table.id).removed.add(table.host_id),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
@pytest.mark.parametrize("published_too_early", [False, True])
def test_a_write_that_is_not_published_fails_and_is_undone(write, published_too_early):
    code = tables.lobby(*tables.people(2))
    before = read_snapshot(code)
    with pytest.raises(RuntimeError, match="publish"), locked(code) as snapshot:
        if published_too_early:
            publish(snapshot)
        write(snapshot.table)
    assert read_snapshot(code) == before


def test_an_update_that_finds_no_row_needs_no_publishing():
    code = tables.lobby(*tables.people(2))
    with locked(code):
        assert not Seat.objects.filter(position=9).update(covered=True)
