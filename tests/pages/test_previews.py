"""What a messenger, which is a stranger, reads from a shared link."""

import re
import struct
from html import unescape
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from accounts.models import User
from games.models import Tournament
from tests.support.people import set_policy
from tests.support.tables import lobby, match, people, play_out

pytestmark = pytest.mark.django_db

SITE = "https://nimmt.example"


def preview(client, path):
    html = client.get(path, follow=True).content.decode()
    tags = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', html)
    return {name: unescape(value) for name, value in tags}


def test_each_link_has_its_words_a_picture_at_the_public_address_and_no_name(client, settings):
    settings.PUBLIC_URL = SITE
    ada, ben = people(2)
    cup = Tournament.objects.create(name='The "Cup" <b>')
    titles = {
        "/": "Nimmt",
        f"/t/{lobby(ada, ben)}/": "Come and play 6 nimmt!",
        f"/t/{match(ada, ben)}/": "A table of 6 nimmt!",
        play_out(match(ada, ben, hands=[[11], [5]])).get_absolute_url(): "A match of 6 nimmt!",
        cup.get_absolute_url(): cup.name,
        "/daily/": "The daily deal of 6 nimmt!",
    }
    for path, title in titles.items():
        tags = preview(client, path)
        assert (tags["title"], tags.get("url", f"{SITE}/")) == (title, SITE + path)
        assert tags["description"]
        assert not re.search("Ada|Ben", str(tags))
        assert tags["image"].startswith(f"{SITE}/static/")
        picture = Path(finders.find(re.search(r"art/.*png", tags["image"])[0]))
        assert struct.unpack(">II", picture.read_bytes()[16:24]) == (1200, 630)
    assert User.objects.count() == 2


def test_a_public_match_names_its_winner_unless_the_site_is_for_members(client):
    path = play_out(match(*people(2), hands=[[11], [5]], listed=True)).get_absolute_url()
    assert preview(client, path)["title"] == "Ada won"
    set_policy(guests=False, signup="closed")
    assert preview(client, path)["title"] == "Nimmt"
