"""What a player saves from the real server opens."""

import csv
import json
import zipfile

from playwright.sync_api import expect

from games.engine.record import MAX_BYTES, read_record
from tests.history.staging import BY_HAND
from tests.support import tables
from tests.support.table_page import TablePage, log_in, play_to_the_end


def download(page, link):
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click()
    return started.value.path()


def rows_of(path, separator):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def test_a_match_is_played_and_its_files_open(site, visitor):
    zoe = tables.person("Zoë")
    table = TablePage.open(visitor(), site, tables.match(zoe, "easy", rules={"deals": 1}), zoe)
    play_to_the_end(table)
    page = table.page
    saved = download(page, "Download record").read_bytes()
    record = read_record(saved)
    heads = [str(sum(seat)) for seat in zip(*record.final.scores, strict=True)]
    expect(table.results.locator(".heads")).to_have_text(sorted(heads, key=int))

    page.goto(f"{site.url}/matches/")
    with zipfile.ZipFile(download(page, "Export records (ZIP)")) as archive:
        assert [archive.read(name) for name in archive.namelist()] == [saved]
    rows = rows_of(download(page, "Export results (CSV)"), ",")
    assert [row["name"] for row in rows] == list(record.seats)
    assert [row["heads"] for row in rows] == heads
    assert rows_of(download(page, "with semicolons"), ";") == rows

    page.locator("[data-match]").click()
    page.get_by_role("link", name="Back to the table").click()
    expect(table.results).to_be_visible()

    german = visitor(locale="de", phone=True)
    log_in(german, site, zoe)
    german.goto(f"{site.url}/matches/")
    assert [row["heads"] for row in rows_of(download(german, "CSV"), ";")] == heads


def test_a_record_pasted_up_to_the_limit_comes_back_in_the_archive(site, visitor):
    def paste(text):
        page.goto(f"{site.url}/matches/uploads/")
        # Hidden, or Chromium would lay out every line.
        page.locator("textarea").evaluate(
            "(box, text) => { box.hidden = true; box.value = text; }", text
        )
        page.get_by_role("button", name="Upload").click()

    page = visitor()
    longest = (json.dumps(BY_HAND) + "\n" * 100).ljust(MAX_BYTES)
    paste(longest * 4)
    expect(page.get_by_text("That is too large: the limit is 1 MiB.")).to_be_visible()
    paste(longest)
    expect(page.get_by_role("link", name="Download record")).to_be_visible()
    page.goto(f"{site.url}/matches/")
    with zipfile.ZipFile(download(page, "Export records (ZIP)")) as archive:
        (name,) = archive.namelist()
        assert list(read_record(archive.read(name)).seats) == BY_HAND["seats"]
