import re

import pytest
from django.contrib.staticfiles import finders
from django.template import Context, Template
from django.test import Client
from django.views.defaults import server_error

from games.board.rules_summary import OPTION_LINES


def draw(source, **context):
    return Template("{% load cards %}" + source).render(Context(context))


@pytest.mark.parametrize(
    ("tag", "label", "weight"),
    [
        ("card 7", "7, 1 head", "h1"),
        ("card 25", "25, 2 heads", "h2"),
        ("card 100", "100, 3 heads", "h3"),
        ("card 44", "44, 5 heads", "h5"),
        ("card 55", "55, 7 heads", "h7"),
        ("card 55 heads=5", "55, 5 heads", "h5"),
    ],
)
def test_a_card_shows_and_speaks_its_heads(tag, label, weight):
    html = draw("{% " + tag + " %}")
    assert f'aria-label="{label}"' in html
    assert f'class="card {weight}' in html


def test_every_card_is_under_100_bytes():
    assert max(len(draw("{% card n %}", n=n).encode()) for n in range(1, 105)) < 100


def test_an_avatar_keeps_a_name_as_text():
    assert "&lt;" in draw("{% avatar name %}", name="<b>")


def test_every_icon_in_a_template_is_drawn(settings):
    drawn = set(
        re.findall(r'id="([\w-]+)"', (settings.ASSETS_DIR / "static/art/icons.svg").read_text())
    )
    for template in (settings.ASSETS_DIR / "templates").rglob("*.html"):
        assert set(re.findall(r"""{% icon ["']([\w-]+)""", template.read_text())) <= drawn, template


def test_the_rules_explain_every_option_that_a_table_links_to(client, db):
    page = client.get("/rules/").text
    for anchor in ["end", "buffalo", *(line.anchor for line in OPTION_LINES.values())]:
        assert f'id="{anchor}"' in page
    assert "Our ruling" in page
    assert "Second-hand source" in page
    assert "unofficial" in page


def test_the_manifest_names_icons_that_exist(client, db):
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["display"] == "standalone"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        assert finders.find("art/" + icon["src"].rpartition("/")[2])


@pytest.mark.parametrize(("cookie", "themed"), [("dark", True), ("light", True), ("x", False)])
def test_a_page_arrives_in_the_chosen_theme(client, db, cookie, themed):
    client.cookies["theme"] = cookie
    assert (f'data-theme="{cookie}"' in client.get("/rules/").text) is themed


def test_errors_have_pages_of_their_own(client, db):
    assert "Nothing grazes here" in client.get("/no/such/page/").text
    assert "That form has expired" in Client(enforce_csrf_checks=True).post("/play/").text
    assert "That request made no sense" in client.get("/", headers={"host": "bad host"}).text


def test_the_server_error_page_needs_no_database(rf):
    assert "The bull has tripped" in server_error(rf.get("/")).text


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("/daily/", "?next=%2Fdaily%2F"),
        ("/puzzles/?theme=low", "?next=%2Fpuzzles%2F%3Ftheme%3Dlow"),
        ("/accounts/login/?next=/puzzles/", "?next=%2Fpuzzles%2F"),
        ("/accounts/login/", ""),
        ("/", ""),
        ("/no-such-page/", ""),
    ],
)
def test_signing_up_from_the_header_leads_back_to_the_page(client, path, query):
    assert f'class="btn btn-sm" href="/accounts/signup/{query}"' in client.get(path).text
