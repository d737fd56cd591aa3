import pytest
from babel.messages import Catalog

from scripts.catalogues import faults


def test_german_works_with_no_compile_step(client):
    headers = {"Accept-Language": "de", "HX-Request": "true"}
    response = client.post("/", "x" * 300_000, content_type="text/plain", headers=headers)
    assert "256 kB" in response.text
    assert "The limit" not in response.text


CARDS = ("one card", "%(count)s cards")


@pytest.mark.parametrize(
    ("source", "translation", "fault"),
    [
        ("%(name)s took it", "%(name)s nahm sie", None),
        (CARDS, ("eine Karte", "%(count)s Karten"), None),
        ("%(name)s took it", "", "not translated"),
        (CARDS, ("eine Karte", ""), "not translated"),
        ("%(name)s took it", "%(Name)s nahm sie", "placeholders differ"),
        ("%(share)s%% luck", "%(share)s %% Glück, 5 %", "placeholders differ"),
        ("<b>{name}</b>", "{name}", "placeholders differ"),
        (CARDS, ("eine Karte", "Karten"), "placeholders differ"),
    ],
)
def test_the_check_finds_gaps_and_broken_placeholders(source, translation, fault):
    wanted, german = Catalog(), Catalog("de")
    wanted.add(source)
    german.add(source, translation)
    found = [line.partition(":")[0] for line in faults(german, wanted)]
    assert found == ([fault] if fault else [])
