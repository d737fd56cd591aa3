import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models import ChatMessage
from tests.support import tables
from tests.support.people import client_of
from tests.support.tables import now, people

pytestmark = pytest.mark.django_db


def say(user, code, **fields):
    url = reverse("table_chat", args=[code])
    return client_of(user).post(url, fields, headers={"HX-Request": "true"})


def test_a_message_is_tidied_and_stays_text():
    ada, ben = people(2)
    code = tables.match(ada, ben)
    frame = say(ada, code, text=" <b>hi</b>\r\n\x00\u202ethere ").text
    assert [line.text for line in now(code).table.chat] == ["<b>hi</b> there"]
    assert "&lt;b&gt;hi&lt;/b&gt; there" in frame


@pytest.mark.parametrize(
    ("mode", "fields", "cause"),
    [
        ("free", {"text": "  "}, "Type a message"),
        ("free", {"text": "x" * 201}, "200 characters"),
        ("free", {"phrase": "boo"}, "not one of the preset"),
        ("phrases", {"text": "hi"}, "only the preset"),
        ("off", {"phrase": "hello"}, "turned off"),
    ],
)
def test_the_server_enforces_the_table_s_mode(mode, fields, cause):
    (ada,) = people(1)
    assert cause in say(ada, tables.lobby(ada, chat=mode), **fields).text
    assert not ChatMessage.objects.exists()


def test_text_cannot_ride_along_with_a_phrase():
    (ada,) = people(1)
    say(ada, tables.lobby(ada, chat="phrases"), phrase="hello", text="anything")
    assert list(ChatMessage.objects.values_list("phrase", "text")) == [("hello", "")]


def test_chat_has_a_rate(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    (ada,) = people(1)
    code = tables.lobby(ada)
    assert [say(ada, code, text="hi").status_code for _ in range(11)] == [200] * 10 + [429]


def test_only_a_moderator_is_offered_to_hide_a_line():
    ada, ben = people(2)
    code = tables.match(ada, ben)
    say(ada, code, text="Oaf")
    link = reverse("hide_message", args=[ChatMessage.objects.get().pk])
    viewers = (User.objects.create_superuser("Mo"), ben)
    assert [link in client_of(user).get(f"/t/{code}/").text for user in viewers] == [True, False]
