"""The names in a list that was typed, or copied from a spreadsheet."""

import csv
import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.folding import fold, tidy

Row = tuple[int, list[str]]  # a line's number, and its cells

# Headings, with letters only. Next to a first name, "Name" is the surname.
FIRST_NAMES = {"firstname", "givenname", "forename", "vorname", "rufname"}
SURNAMES = {"lastname", "surname", "familyname", "nachname", "familienname"}
NAMES = {
    *("name", "names", "fullname", "player", "players", "playername", "pupil", "pupils"),
    *("student", "students", "studentname", "participant", "participants", "entrant", "entrants"),
    *("namen", "spieler", "spielerin", "spielerinnen", "schüler", "schülerin", "schülerinnen"),
    *("teilnehmer", "teilnehmerin", "teilnehmerinnen", "teilnehmende"),
}
_BULLET = re.compile(r"^(?:\d+[.):]\s*|\d+\s+|[-*•·\N{EN DASH}]\s*)")
# A number, a date, a class such as 7b, or an e-mail address.
_NO_NAME = re.compile(r"[\W\d]*|\d+\s?\w|.*@.*")


def read_names(text: str) -> list[tuple[int, str]]:
    """Each name with the number of its line, not yet checked as a name."""
    lines = text.replace("\N{ZERO WIDTH NO-BREAK SPACE}", "").splitlines()
    separator = max("\t;,", key=lambda each: sum(each in line for line in lines))
    rows = [row for row in _rows(lines, separator) if any(row[1]) and row[1][0] != "sep="]
    for index, (_number, heading) in enumerate(rows):
        if columns := _name_columns(heading):
            body = [row for row in rows[index + 1 :] if row[1] != heading]
            return list(_under_heading(body, columns))
    return list(_without_heading(rows, separator))


def _rows(lines: list[str], separator: str) -> list[Row]:
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return [(reader.line_num, [tidy(cell) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise Refusal(_("The list has a stray quotation mark. Take it out.")) from error


def _name_columns(heading: list[str]) -> list[int]:
    words = ["".join(filter(str.isalpha, fold(cell))) for cell in heading]
    first, last, whole = (
        [column for column, word in enumerate(words) if word in kind][:1]
        for kind in (FIRST_NAMES, SURNAMES, NAMES)
    )
    return first + (last or whole) if first else whole + last


def _under_heading(rows: list[Row], columns: list[int]) -> Iterator[tuple[int, str]]:
    for number, cells in rows:
        if name := _joined([cells[column] for column in columns if column < len(cells)]):
            yield number, name


def _without_heading(rows: list[Row], separator: str) -> Iterator[tuple[int, str]]:
    """Two cells to a line are the halves of a name. More are a list, if they were typed."""
    rows = [(n, [cell for cell in cells if not _NO_NAME.fullmatch(cell)]) for n, cells in rows]
    rows = [(number, cells) for number, cells in rows if cells]
    widths = {len(cells) for _number, cells in rows}
    if len(rows) == 1 and (separator != "\t" or widths != {2}):
        yield from ((rows[0][0], _joined([cell])) for cell in rows[0][1])
        return
    whole_names = sum(" " in _joined(cells[:1]) for _number, cells in rows) > len(rows) / 2
    for number, cells in rows:
        if len(cells) > 2 or (len(cells) == 2 and whole_names):
            message = _(
                "Line %(line)d has several columns. Give one name a line, "
                "or put the heading “Name” above the names."
            )
            raise Refusal(message % {"line": number})
        yield number, _joined(cells)


def _joined(cells: list[str]) -> str:
    return tidy(_BULLET.sub("", " ".join(cells).strip()).replace(",", " "))
