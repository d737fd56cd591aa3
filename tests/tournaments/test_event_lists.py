"""Lists of names, as people type and copy them."""

import pytest

from accounts.errors import Refusal
from games.tournaments.pasted import read_names

NAMES = ["Anna Müller", "Ben O'Neil", "Çem Yıldız"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Anna Müller\nBen O'Neil\nÇem Yıldız",
        "\ufeffAnna\xa0Mu\u0308ller \r\n\r\n Ben  O'Neil\rÇem Yıldız\r\n",
        "Anna Müller, Ben O'Neil, Çem Yıldız",
        "Anna Müller; Ben O'Neil;Çem Yıldız;",
        "Anna Müller\tBen O'Neil\tÇem Yıldız",
        "Anna Müller,\nBen O'Neil,\nÇem Yıldız",
        "1. Anna Müller\n2) Ben O'Neil\n- Çem Yıldız",
        "1\tAnna\tMüller\t7b\n2\tBen\tO'Neil\t7b\n\t\t\t\n3\tÇem\tYıldız\tc@example.org",
        '"Anna\nMüller"\t1\nBen O\'Neil\t2\nÇem Yıldız\t3',
        "Name,Note\nAnna Müller,late; ill\nBen O'Neil,\nÇem Yıldız,",
        "Klasse 7b\n\nNr.;Name;Vorname\n1;Müller;Anna\n2;O'Neil;Ben\n3;Yıldız;Çem",
        'sep=,\nClub,Name:\n"Bonn, TSV",Anna Müller\nKöln,"Ben O\'Neil"\nUlm,Çem Yıldız',
    ],
)
def test_the_same_names_however_they_come(pasted):
    assert [name for _line, name in read_names(pasted)] == NAMES


def test_columns_that_could_be_anything_are_refused_by_line():
    with pytest.raises(Refusal, match="Line 2 has several columns"):
        read_names("\nAnna Müller\tBonn\nBen O'Neil\tKöln")


def test_an_open_quotation_mark_does_not_swallow_the_names_after_it():
    with pytest.raises(Refusal, match="stray quotation mark"):
        read_names('"Anna\nBen')
