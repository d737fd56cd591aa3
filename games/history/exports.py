"""Many matches as one file, made piece by piece so that a long history fits in memory."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

from games.board.rules_summary import rules_in_short
from games.history.past import PastMatch
from games.history.queries import in_batches
from games.history.records import played_by, record_file_name, record_text
from games.models import Match
from games.models.ratings import shown_change

RECORDS_A_PIECE = 10
RESULTS_A_PIECE = 200
SEPARATORS = {"comma": ",", "semicolon": ";"}
COLUMNS = (
    *("link", "ended_utc", "rules", "status", "origin", "rated", "voided"),
    *("seats", "seat", "name", "you", "played_by", "place", "heads", "turns", "abandoned"),
    *("rating_before", "rating_change", "first_deal"),
)
# Names that begin with a letter and that a spreadsheet still reads as a value.
TRUTH_OR_DATE = re.compile(
    r"(true|false|wahr|falsch)$"
    r"|(jan|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[^\W\d]*\W*\d[\W\d]*$",
    re.IGNORECASE,
)
# A spreadsheet that expects the other separator starts a new cell after one, quoted or not.
FORMULA_AFTER_SEPARATOR = {
    separator: re.compile(rf'(?<=[{other}\t\r\n])(?=[\s"]*[=+\-@])')
    for separator, other in [(",", ";"), (";", ",")]
}


def as_text(name: str, separator: str = ",") -> str:
    """Put an apostrophe before whatever a spreadsheet would calculate or convert.

    >>> [as_text(name) for name in ("Ada", "=1+1", "007", "May 4", "a;=b")]
    ['Ada', "'=1+1", "'007", "'May 4", "a;'=b"]
    """
    name = FORMULA_AFTER_SEPARATOR[separator].sub("'", name)
    return name if name[:1].isalpha() and not TRUTH_OR_DATE.match(name) else f"'{name}"


def results_csv(ids: Sequence[int], user_id: int, site_url: str, separator: str) -> Iterator[bytes]:
    """A row for each seat of each match. The byte order mark tells Excel that it is UTF-8."""
    yield (separator.join(COLUMNS) + "\r\n").encode("utf-8-sig")
    for batch in in_batches(ids, RESULTS_A_PIECE):
        text = io.StringIO()
        for past in batch:
            csv.writer(text, delimiter=separator).writerows(
                _rows(past, user_id, site_url, separator)
            )
        yield text.getvalue().encode()


def records_zip(ids: Sequence[int]) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        for batch in in_batches(ids, RECORDS_A_PIECE):
            for past in (past for past in batch if not past.match.hides_cards):
                folder = "uploads" if past.match.origin == Match.Origin.UPLOAD else "matches"
                archive.writestr(f"{folder}/{record_file_name(past.match)}", record_text(past))
            yield pipe.drain()
    yield pipe.drain()


def _rows(
    past: PastMatch, user_id: int, site_url: str, separator: str
) -> Iterator[tuple[object, ...]]:
    match = past.match
    shared = (
        site_url + match.get_absolute_url(),
        f"{match.ended_at:%Y-%m-%d %H:%M:%S}",
        rules_in_short(past.rules),
        *(match.status, match.origin, int(match.rated), int(match.voided)),
    )
    for player, name in zip(past.players, past.names, strict=True):
        rating = (player.rating_before, shown_change(player.rating_before, player.rating_change))
        yield (
            *shared,
            *(len(past.players), player.seat + 1, as_text(name, separator)),
            int(player.user_id == user_id),
            *(played_by(player), player.place, player.heads, player.turns, int(player.abandoned)),
            # Whole numbers: a decimal point would be misread where a comma is usual.
            *(None if figure is None else round(figure) for figure in rating),
            player.first_deal,
        )


class _Pipe(io.RawIOBase):
    """A file that cannot seek, and gives up what was written to it."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, data: Any, /) -> int:
        self.pieces.append(bytes(data))
        return len(self.pieces[-1])

    def drain(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)
