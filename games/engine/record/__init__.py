"""The engine as outside programs see it: match records and the bot protocol, in JSON.

Seats and rows count from 1 in the JSON. docs/record-format.md describes both formats.
"""

from games.engine.record.answers import answer_for, move_from_answer
from games.engine.record.errors import RecordError
from games.engine.record.notation import FORMAT
from games.engine.record.reader import Record, read_record
from games.engine.record.requests import request_for, result_for, view_from_request
from games.engine.record.text import MAX_BYTES, dump_record, parse_json
from games.engine.record.writer import positions, write_record

__all__ = [
    "FORMAT",
    "MAX_BYTES",
    "Record",
    "RecordError",
    "answer_for",
    "dump_record",
    "move_from_answer",
    "parse_json",
    "positions",
    "read_record",
    "request_for",
    "result_for",
    "view_from_request",
    "write_record",
]
