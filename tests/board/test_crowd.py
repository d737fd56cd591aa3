"""Spectators cost one drawing between them, and a chat line costs one line."""

import pytest

from games.board.frames import Renderer, render_once
from games.board.regions import Viewer
from games.tables import seating
from games.tables.chat import say
from games.tables.starting import start_match
from tests.support import tables

pytestmark = pytest.mark.django_db


def test_spectators_share_a_drawing_unless_the_table_or_their_blocks_tell_them_apart():
    ada, ben, cleo = tables.people(3)
    code = tables.lobby(ada, ben, cleo)
    say(code, cleo, text="I will only watch")
    say(code, ben, text="Boo")
    seating.leave(code, cleo.pk)
    snapshot, renderer = start_match(code, ada.pk), Renderer()
    alike = [Viewer("en", user_id=1001), Viewer("en", user_id=1002, blocked=frozenset({77}))]
    assert renderer.render(snapshot, alike[0]) is renderer.render(snapshot, alike[1])

    def chat(**viewer):
        return renderer.render(snapshot, Viewer("en", **viewer)).regions["chat"]

    assert ("Boo" in chat(user_id=1001), 'class="own"' in chat(user_id=1001)) == (True, False)
    assert 'class="own"' in chat(user_id=cleo.pk)
    assert "Boo" not in chat(user_id=1003, blocked=frozenset({ben.pk}))
    assert "/hide/" in chat(user_id=1004, is_moderator=True)
    assert "/block/" not in chat()


def test_a_page_that_asks_for_it_gets_only_the_new_line():
    ada, ben = tables.people(2)
    code, viewer = tables.match(ada, ben), Viewer("en", user_id=ben.pk)
    before = render_once(say(code, ada, text="First </li>"), viewer)
    after = render_once(say(code, ada, text="Second"), viewer)
    brief = after.frame(before.stage_key, before.regions, new_lines_only=True)
    assert ("First" in brief, "Second" in brief, brief.count("data-same")) == (False, True, 1)
    assert "First" in after.frame(before.stage_key, before.regions)
