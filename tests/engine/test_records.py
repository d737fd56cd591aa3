import json
from random import Random

import pytest

from games.engine import Deal, Pick, Rules, TakeBack, TakeRow, view_for
from games.engine.record import RecordError, dump_record, read_record, write_record
from tests.engine.drawing import drawn, totals
from tests.support.engine import random_match

ROWS = [[10], [30], [50], [70]]
BUFFALO = {"rules": {"coop": "buffalo"}, "seats": ["Ann", "Bo", "Buffalo"]}
DRAFTED = {"rows": [[21], [22], [23], [24]], "hands": [[*range(1, 21, 2)], [*range(2, 21, 2)]]}


def deal(*turns, **keys):
    stated = [turn if isinstance(turn, dict) else {"cards": turn} for turn in turns]
    return {"rows": ROWS, "turns": stated} | keys


def read(*deals, **keys):
    record = {"format": "nimmt-record/1", "seats": ["Ann", "Bo"], "deals": deals} | keys
    return read_record(json.dumps(record).encode())


def test_a_record_without_hands_may_stop_after_any_turn():
    record = read(deal([11, 31], {"cards": [2, 80], "rows_chosen": [3]}))
    assert (drawn(record.final), totals(record.final)) == ("10 11 | 30 31 | 2 | 70 80", [3, 0])
    assert (record.final.phase, record.hands_known, record.seats) == ("card", False, ("Ann", "Bo"))


def test_short_hands_make_a_shorter_deal():
    record = read(deal([11, 31], hands=[[11], [31]]), rules={"deals": 1})
    assert (record.final.phase, record.hands_known) == ("over", True)


def test_unknown_keys_are_ignored_outside_the_rules():
    assert read(deal({"cards": [11, 31], "mood": 1}, mood=2), mood=3) == read(deal([11, 31]))


def test_a_puzzle_may_place_its_marker_and_is_written_back_with_it():
    puzzle = deal([45, 80], markers=[{"kind": "mountain", "row": 3, "next": 4}])
    record = read(puzzle, rules={"fan_card": "mountain"})
    assert drawn(record.final) == "10 | 30 | 50 45 mountain>4 | 70 80"
    assert write_record(record.rules, record.seats, record.moves)["deals"] == [puzzle]


def test_a_draft_may_be_given_by_its_order_or_by_its_outcome():
    ordered = read({"draft": [*range(1, 21)]}, rules={"dealing": "draft"}).final
    outcome = read(DRAFTED, rules={"dealing": "draft"}).final
    assert (ordered.hands, ordered.board) == (outcome.hands, outcome.board)


@pytest.mark.parametrize("rows_chosen", [[], [4]])
def test_the_buffalos_row_may_be_left_out(rows_chosen):
    record = read(deal({"cards": [11, 31, 1], "rows_chosen": rows_chosen}), **BUFFALO)
    assert drawn(record.final) == "10 11 | 30 31 | 50 | 1"


@pytest.mark.parametrize("rows_chosen", [[2], [4, 2]])
def test_a_player_chooses_after_the_buffalo_took_a_row(rows_chosen):
    sort = {"seat": 1, "special": "sort", "order": [5, 2, 80]}
    turn = {"cards": [2, 80, 5], "specials": [sort], "rows_chosen": rows_chosen}
    assert drawn(read(deal(turn), **BUFFALO).final) == "10 | 2 | 50 80 | 5"


def test_a_replaced_card_is_played_later_even_without_hands():
    swap = {"after": 1, "seat": 2, "special": "replace", "card": 71}
    record = read(deal({"cards": [11, 31, 51], "specials": [swap]}, [12, 31, 52]), **BUFFALO)
    assert drawn(record.final) == "10 11 12 | 30 31 | 50 51 52 | 70 71"


SHORT = deal([11, 31], hands=[[11], [31]])
DRAFT = {"rules": {"dealing": "draft"}}
LATE_STOP = {"after": 3, "seat": 1, "special": "stop", "row": 1}


@pytest.mark.parametrize(
    ("deals", "keys", "line"),
    [
        ([SHORT], {"format": None}, 'The key "format" is missing.'),
        ([SHORT], {"format": "nimmt-record/2"}, '"format" must be one of "nimmt-record/1", not'),
        ([SHORT], {"rules": {"jokers": 2}}, 'There is no rule called "jokers".'),
        ([SHORT], {"rules": []}, "Expected an object"),
        ([SHORT], {"seats": ["Ann"]}, "A match needs 2 to 10 seats, not 1."),
        ([SHORT], {"seats": 2}, '"seats" must be a list, not 2.'),
        ([SHORT], {"seats": ["Ann", 2]}, "A seat's name must be text"),
        ([SHORT], {"seats": ["Ann", "B" * 201]}, "A seat's name must be text of at most 200"),
        ([], {}, "A record holds 1 to 200 deals."),
        ([SHORT] * 201, {}, "A record holds 1 to 200 deals."),
        ([7], {}, "Deal 1: Expected an object"),
        ([deal(rows=None)], {}, 'Deal 1: The key "rows" is missing.'),
        ([deal(rows=[10, 30, 50, 70])], {}, 'Deal 1: "rows" must hold lists of cards'),
        ([deal(hands=[[1]])], {}, "Deal 1: There are 2 seats, but 1 hands."),
        ([deal(specials=["stop"])], {}, "Deal 1: Special cards belong to Beat the Buffalo."),
        ([deal([11])], {}, "Deal 1, turn 1: A turn needs one card from each of the 2 seats"),
        ([deal([11, True])], {}, 'Deal 1, turn 1: "cards" must hold whole numbers, not true.'),
        ([deal([11, "12"])], {}, 'Deal 1, turn 1: "cards" must hold whole numbers, not "12".'),
        ([deal([11, 12.5])], {}, 'Deal 1, turn 1: "cards" must hold whole numbers, not 12.5.'),
        ([deal([11, 105])], {}, "Deal 1, turn 1: There is no card 105"),
        ([deal([11, 30])], {}, "Deal 1, turn 1: Card 30 appears twice."),
        ([deal([11, 11])], {}, "Deal 1, turn 1: Card 11 appears twice."),
        ([deal([11, 12], [13, 11])], {}, "Deal 1, turn 2: Card 11 appears twice."),
        ([deal([11, 12], hands=[[11], [13]])], {}, "Deal 1, turn 1: Card 12 is not in the hand"),
        ([deal([1, 12], hands=[[12], [1]])], {}, "Deal 1, turn 1: Card 1 is not in the hand"),
        ([SHORT, deal([1, 12])], {}, "Deal 2, turn 1: Card 1 fits nowhere"),
        ([deal({"cards": [1, 12], "rows_chosen": [0]})], {}, 'Deal 1, turn 1: "rows_chosen" must'),
        ([deal({"cards": [11, 12], "rows_chosen": [1]})], {}, 'Deal 1, turn 1: "rows_chosen" has'),
        ([deal({"cards": [11, 12], "flipped": [1]})], {}, "Deal 1, turn 1: Cards can be flipped"),
        ([deal(*[[11, 12]] * 11)], {}, "Deal 1, turn 11: A deal has at most ten turns."),
        ([deal([11, 31], [12, 32], hands=[[11], [31]])], {}, "Deal 1, turn 2: The hands were"),
        ([deal([11, 31]), SHORT], {}, "Deal 1, turn 2: The deal is unfinished"),
        ([SHORT, SHORT], {"rules": {"deals": 1}}, "Deal 2: The match was over"),
        (
            [deal({"cards": [1, 2], "rows_chosen": [1]}, [3, 4], rows=[[11, 22], *ROWS[1:]])],
            {"rules": {"stop": "at-once", "target": 10}},
            "Deal 1, turn 2: The match was over",
        ),
        ([{"draft": [1, 1]}], DRAFT, "Deal 1: Card 1 is not on offer."),
        ([{"draft": [*range(1, 22)]}], DRAFT, "Deal 1: The draft goes on"),
        ([{"draft": [1], "turns": [{"cards": [1, 2]}]}], DRAFT, "Deal 1, turn 1: The draft is not"),
        ([DRAFTED | {"draft": [*range(20, 0, -1)]}], DRAFT, "Deal 1: The hands are not those"),
        ([{"draft": [*range(1, 21)], "rows": ROWS}], DRAFT, "Deal 1: The rows must be the four"),
        ([DRAFTED | {"rows": DRAFTED["rows"][::-1]}], DRAFT, "Deal 1: After a draft the rows"),
        (
            [deal({"cards": [11, 31, 1], "rows_chosen": [1]})],
            BUFFALO,
            "Deal 1, turn 1: The buffalo must take row 4.",
        ),
        (
            [deal([11, 31, 52], hands=[[11, 12], [31, 32], [51, 52]])],
            BUFFALO,
            "Deal 1, turn 1: The buffalo must reveal the top card of its pile, 51.",
        ),
        (
            [deal({"cards": [11, 31, 51], "specials": [LATE_STOP]})],
            BUFFALO,
            'Deal 1, turn 1: The special card "stop" cannot be used at that moment.',
        ),
    ],
)
def test_a_faulty_record_gets_one_line_with_the_place_and_the_cause(deals, keys, line):
    with pytest.raises(RecordError) as refusal:
        read(*deals, **keys)
    assert str(refusal.value).startswith(line)


def test_a_refusal_is_translated_with_its_cause():
    german = {
        "Deal %(deal)d, turn %(turn)d: %(cause)s": "Runde %(deal)d, Zug %(turn)d: %(cause)s",
        "Card %(card)d appears twice.": "Karte %(card)d ist doppelt.",
    }
    with pytest.raises(RecordError) as refusal:
        read(deal([11, 30]))
    assert refusal.value.translated(german.get) == "Runde 1, Zug 1: Karte 30 ist doppelt."


def test_a_record_says_who_moved_and_where_a_hint_was_used():
    dealt = Deal(((10,), (30,), (50,), (70,)), ((1, 2), (80, 81)))
    moves = [dealt, Pick(0, 2), TakeBack(0), Pick(0, 1), Pick(1, 80), TakeRow(0, 2)]
    notes = {1: {"hint": True, "by": "bot"}, 4: {"by": "bot"}, 5: {"by": "timeout"}}
    details = {"started": "2025-03-01", "deals": "ignored"}
    record = write_record(Rules(), ["Ann", "Bo"], moves, details=details, notes=notes)
    assert record["started"] == "2025-03-01"
    assert record["deals"][0]["turns"] == [
        {
            "cards": [1, 80],
            "rows_chosen": [3],
            "notes": [
                {"seat": 1, "move": "pick", "hint": True},
                {"seat": 2, "move": "pick", "by": "bot"},
                {"seat": 1, "move": "take-row", "row": 3, "by": "timeout"},
            ],
        }
    ]


@pytest.mark.parametrize("options", [{"dealing": "draft", "deals": 1}, {"coop": "buffalo"}])
def test_a_match_broken_off_at_any_move_has_a_record_of_its_whole_turns(options):
    rules, moves = Rules.of(options), []
    for move, state in random_match(rules, 3, Random(1)):
        moves.append(move)
        text = dump_record(write_record(rules, "ABC", moves, notes={1: {"by": "bot"}}))
        final = read_record(text.encode()).final
        assert final.turns == (state.turns[:-1] if state.queue else state.turns)
        assert view_for(final, None).pool == state.pool
