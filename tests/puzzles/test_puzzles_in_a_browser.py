"""A new visitor solves a card by keyboard, and misses a row on a phone."""

import pytest
from playwright.sync_api import expect

from tests.puzzles.solving import first
from tests.support.access import assert_accessible

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_card_by_keyboard_and_on_to_the_next_puzzle(site, visitor):
    key, puzzle = first(lambda puzzle: len(puzzle.position.hand) == 10)
    page = visitor()
    page.goto(f"{site.url}/puzzles/{key}/")
    expect(page.get_by_role("button", name="Lock in")).to_be_disabled()
    page.locator("#hand [data-card]").last.focus()
    for _ in range(1 + puzzle.position.hand.index(puzzle.best)):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#preview")).not_to_be_empty()
    expect(page.locator("#verdict")).to_have_count(0)
    assert_accessible(page)
    page.get_by_role("button", name="Lock in").press("Enter")
    expect(page.locator("#verdict")).to_contain_text(f"Best is the {puzzle.best}.")
    expect(page.locator("#verdict")).to_be_focused()
    assert_accessible(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{site.url}/puzzles/")
    expect(page.locator("#hand [data-card], [data-take-row]").first).to_be_visible()


def test_the_tables_keys_answer_a_puzzle(site, visitor):
    page = visitor()
    key, puzzle = first(lambda puzzle: len(puzzle.position.hand) == 10)
    page.goto(f"{site.url}/puzzles/{key}/")
    for pressed in ("l", *["ArrowRight"] * (1 + puzzle.position.hand.index(puzzle.best)), "l"):
        page.keyboard.press(pressed)
    expect(page.locator("#verdict")).to_contain_text("Solved")
    key, puzzle = first(lambda puzzle: puzzle.position.waiting)
    page.goto(f"{site.url}/puzzles/{key}/")
    page.keyboard.press(str(puzzle.best))
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("Solved")


def test_a_row_on_a_phone(site, visitor):
    key, puzzle = first(lambda puzzle: puzzle.position.waiting and puzzle.position.seats == 10)
    page = visitor(phone=True, dark=True)
    page.goto(f"{site.url}/puzzles/{key}/")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)
    page.locator(f'[data-take-row="{puzzle.trap}"]').tap()
    expect(page.locator("#verdict")).to_contain_text(f"Best is row {puzzle.best}.")
    expect(page.get_by_role("link", name="Next puzzle")).to_be_in_viewport()
    assert_accessible(page)
