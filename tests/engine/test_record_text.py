"""Records as people save them, and as nobody should."""

import json
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from games.engine import Rules, view_for
from games.engine.record import (
    MAX_BYTES,
    RecordError,
    dump_record,
    parse_json,
    read_record,
    request_for,
    view_from_request,
    write_record,
)
from tests.support.engine import random_match

CLEAN = """{"format": "nimmt-record/1",
 "rules": {"fan_card": "jumping-cow"},
 "seats": ["Zoë", "Jürgen “J”"],
 "deals": [{"rows": [[10], [30], [50], [70]], "turns": [{"cards": [1, 80], "rows_chosen": [2]}]}]}
"""
ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize(
    "data",
    [
        *((mark + CLEAN).encode(encoding) for encoding in ENCODINGS for mark in ("", "\ufeff")),
        CLEAN.encode("cp1252"),
        CLEAN.replace("80", "80.0").replace("cow", "ｃｏｗ").encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        f"\ufeff\ufeff\n\n {CLEAN}\x1a".encode(),
        CLEAN.replace(": ", ":\N{NO-BREAK SPACE}").encode(),
        CLEAN.replace("rows_chosen", " Rows Chosen").replace("seats", "SEATS").encode(),
        CLEAN.replace("fan_card", "Fan-Card").replace("jumping-cow", "Jumping Cow ").encode(),
        CLEAN.replace("nimmt-record/1", " Nimmt-Record/1").replace("Zoë", " Zoë ").encode(),
        CLEAN.replace('"fan_card"', '"deals": "none", "coop": null, "fan_card"').encode(),
    ],
    ids=lambda data: "",
)
def test_it_reads_like_a_clean_file(data):
    assert read_record(data) == read_record(CLEAN.encode())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("seat,card\n1,14\n", "not JSON"),
        ("[]", "Expected an object"),
        (CLEAN.replace('"seats"', '"rules": {}, "seats"'), '"rules" appears twice'),
        (CLEAN.replace('"seats"', '"Rules": {}, "seats"'), '"rules" appears twice'),
        (CLEAN.replace("80", "NaN"), "NaN is not a number"),
        (CLEAN.replace("80", "-Infinity"), "Infinity is not a number"),
        (CLEAN.replace("80", "8" * 5000), "limit is 100 digits"),
        (CLEAN.replace('"seats"', "“seats”"), "Line 3, column 2: Use straight double quotes"),
        (CLEAN.replace('"', "'"), "Use straight double quotes"),
        (CLEAN.replace("80", "80,"), "Line 4, .* trailing comma"),
        (CLEAN.replace("1, 80", "1 80"), "A comma or a closing bracket is missing"),
        (CLEAN.replace('/1"', "/1"), "Line 1, .* closing quote is missing"),
        (CLEAN.replace(",\n", ", // note\n"), "no comments"),
        ("// note\n" + CLEAN, "no comments"),
        (CLEAN * 2, "More text follows"),
        ("[" * 500_000, "limit is 32 levels"),
        ('{"a":' * 33 + "1" + "}" * 33, "limit is 32 levels"),
        (CLEAN + " " * MAX_BYTES, "limit is 1 MiB"),
    ],
    ids=lambda value: value[:12],
)
def test_malformed_text_gets_its_cause(text, cause):
    with pytest.raises(RecordError, match=cause):
        read_record(text.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_off_anywhere_says_so(encoding):
    data = (
        CLEAN.replace('"fan_card"', '"practice_deal": false, "fan_card"').strip().encode(encoding)
    )
    for length in range(4, len(data)):
        with pytest.raises(RecordError, match="cut off"):
            read_record(data[:length])


@pytest.mark.parametrize(
    "names",
    [
        ["Ä", "xX_ÜbEr_Xx"],
        ["ÄÖÜß", "½ § €"],
        ["Müller-Lüdenscheid", "Søren"],
        ["coding: cp1252", "Jörg"],
        ["李雷", "Иван"],
        ["😀🐮", "محمد"],
    ],
    ids=ascii,
)
@pytest.mark.parametrize("indent", [None, 0, 4, "\t"])
def test_names_in_a_short_record_survive_every_encoding(names, indent):
    record = {"seats": names, "format": "nimmt-record/1", "deals": []}
    text = json.dumps(record, ensure_ascii=False, indent=indent)
    saved = [(mark + text).encode(encoding) for encoding in ENCODINGS for mark in ("", "\ufeff")]
    with suppress(UnicodeEncodeError):
        saved += [text.encode("cp1252"), text.replace("\n", "\r\n").encode("cp1252")]
    assert [parse_json(data) for data in saved] == [record] * len(saved)


def test_bytes_of_no_promised_encoding_are_refused():
    with pytest.raises(RecordError, match="Save it again as UTF-8"):
        read_record(CLEAN.replace(" “J”", "").encode("cp850"))


def test_brackets_in_a_name_are_not_nesting():
    assert read_record(CLEAN.replace("Zoë", '\\"' + "[" * 99).encode()).seats[0] == '"' + "[" * 99


def test_names_come_out_fit_to_store():
    record = read_record(CLEAN.replace("Zoë", "a\\u0000b\\ud800").encode())
    assert record.seats[0] == "a\ufffdb\ufffd"


def test_a_written_record_has_a_turn_a_line_and_no_raw_control_characters():
    rules = Rules(deals=1)
    moves = [move for move, _ in random_match(rules, 2, Random(0))]
    record = write_record(rules, ["Zoë\x9b\u202e", '"\n\ud800'], moves)
    text = dump_record(record)
    assert json.loads(text) == record
    assert "Zoë" in text
    assert all(line.isprintable() for line in text.split("\n"))
    assert sum('"cards"' in line for line in text.split("\n")) == 10


JUNK = [None, True, -1, 0, 1, 2, 5, 44, 10**30, 1.5, "", "stop", "\ud800\n", [], [[]], [1], {}]


def damaged(value, random):
    """A copy with one value, somewhere inside, replaced or removed."""
    holder = value = deepcopy(value)
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if holder[key] and isinstance(holder[key], dict | list) and random.random() < 0.8:
            holder = holder[key]
        elif random.random() < 0.2:
            del holder[key]
            return value
        else:
            holder[key] = random.choice(JUNK)
            return value


@pytest.mark.parametrize(
    "options",
    [{"fan_card": "flip"}, {"dealing": "draft", "fan_card": "mountain"}, {"coop": "buffalo"}],
)
def test_no_damage_gets_past_the_one_line_refusal(options):
    random, rules = Random(0), Rules.of(options | {"deals": 1})
    played = list(random_match(rules, 4, random))
    record = write_record(rules, "ABCD", [move for move, _ in played])
    requests = [request_for(view_for(state, state.awaited[0])) for _, state in played[:-1]]
    refusals = []
    for _ in range(150):
        for read, value in (
            (read_record, json.dumps(damaged(record, random)).encode()),
            (view_from_request, damaged(random.choice(requests), random)),
        ):
            try:
                read(value)
            except RecordError as refusal:
                refusals.append(str(refusal))
    assert len(refusals) > 150
    assert all(line.isprintable() and len(line) < 300 for line in refusals)
