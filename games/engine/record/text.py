"""From bytes as people save them to JSON values, and back to readable text."""

import json
import re
from collections.abc import Mapping
from typing import Any, NoReturn

from charset_normalizer import from_bytes

from games.engine.errors import gettext_noop, quote
from games.engine.record.errors import RecordError

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32
MAX_DIGITS = 100

STRING = r'"(?:[^"\\]|\\.)*+"?'
# Web pages and word processors leave spaces that JSON does not know; DOS, an end-of-file mark.
STRING_OR_ODD_SPACE = re.compile(rf"({STRING})|[^\S \n]|[\ufeff\u200b\x1a]", re.DOTALL)
STRING_OR_PLAIN = re.compile(rf'{STRING}|[^"\[\]{{}}]++', re.DOTALL)
CURLY_QUOTES = "“”„‟‘’‚«»"

TOO_LARGE = gettext_noop("That is too large: the limit is 1 MiB.")
CUT_OFF = gettext_noop("The text is cut off: it ends before its brackets are closed.")


def parse_json(data: bytes) -> object:
    """One JSON value in any usual encoding, or a `RecordError` that says why not."""
    if len(data) > MAX_BYTES:
        raise RecordError(TOO_LARGE)
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n")
    text = STRING_OR_ODD_SPACE.sub(lambda found: found[1] or " ", text)
    if not text.strip():
        raise RecordError(gettext_noop("There is nothing to read: the text is empty."))
    _check_depth(text)
    try:
        return json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_float=_decimal,
            parse_constant=_constant,
        )
    except json.JSONDecodeError as error:
        raise _syntax_error(error) from None


def dump_record(record: Mapping[str, Any]) -> str:
    """A record as text, with a line for each key and each turn."""
    return _object_block(record, 0) + "\n"


def _object_block(entries: Mapping[str, Any], depth: int) -> str:
    return _block("{}", [_entry(key, value, depth + 1) for key, value in entries.items()], depth)


def _entry(key: str, value: Any, depth: int) -> str:
    if key == "deals" and depth == 1 and value:
        text = _block("[]", [_object_block(deal, depth + 1) for deal in value], depth)
    elif key in ("turns", "hands", "notes") and depth > 1 and value:
        text = _block("[]", [_line(item) for item in value], depth)
    else:
        text = _line(value)
    return f"{_line(key)}: {text}"


def _block(brackets: str, lines: list[str], depth: int) -> str:
    indent = "  " * depth
    body = ",\n".join(f"{indent}  {line}" for line in lines)
    return f"{brackets[0]}\n{body}\n{indent}{brackets[1]}"


def _line(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)


def _decode(data: bytes) -> str:
    # JSON's first four bytes tell its kind of Unicode. Judged by its names as well, good UTF-8
    # would at times be taken for Windows-1252.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252"]
    text = from_bytes(
        data, steps=1, chunk_size=4, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if text is None:
        raise RecordError(gettext_noop("The text is damaged or cut off. Save it again as UTF-8."))
    return str(text)


def _check_depth(text: str) -> None:
    depth = 0
    for bracket in STRING_OR_PLAIN.sub("", text):
        depth += 1 if bracket in "[{" else -1
        if depth < 0:
            return  # the parser stops here too
        if depth > MAX_DEPTH:
            raise RecordError(
                gettext_noop("That is nested too deeply: the limit is %(n)d levels."), n=MAX_DEPTH
            )


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise RecordError(gettext_noop("The key %(key)s appears twice."), key=quote(key))
        found[key] = value
    return found


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise RecordError(
            gettext_noop("A number is too long: the limit is %(n)d digits."), n=MAX_DIGITS
        )
    return int(digits)


def _decimal(digits: str) -> float:
    """Spreadsheets write 14 as 14.0."""
    whole = re.fullmatch(r"(-?\d+)\.0+", digits)
    return _integer(whole[1]) if whole else float(digits)


def _constant(name: str) -> NoReturn:
    raise RecordError(gettext_noop("%(name)s is not a number that JSON allows."), name=name)


def _syntax_error(error: json.JSONDecodeError) -> RecordError:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].rstrip()
    if not rest or error.msg.startswith("Unterminated string"):
        return RecordError(CUT_OFF)
    if rest[0] in CURLY_QUOTES + "'":
        cause = gettext_noop('Use straight double quotes ("), not curly or single ones.')
    elif rest.startswith(("//", "/*", "#")):
        cause = gettext_noop("JSON has no comments.")
    elif not error.doc.lstrip().startswith(("{", "[")):
        return RecordError(gettext_noop("That is not JSON: it must begin with a curly bracket."))
    elif (before.endswith(",") and rest[0] in "]}") or "trailing comma" in error.msg:
        cause = gettext_noop("Remove the trailing comma before the closing bracket.")
    elif error.msg == "Extra data":
        cause = gettext_noop("More text follows the closing bracket.")
    elif not re.search(r"[\]}]", rest):
        return RecordError(CUT_OFF)
    elif error.msg.startswith("Invalid control character"):
        cause = gettext_noop("A closing quote is missing, or a name holds a control character.")
    elif error.msg.startswith("Expecting ','"):
        cause = gettext_noop("A comma or a closing bracket is missing.")
    else:
        cause = gettext_noop("This is not valid JSON.")
    return RecordError(
        gettext_noop("Line %(line)d, column %(column)d: %(cause)s"),
        line=error.lineno,
        column=error.colno,
        cause=RecordError(cause),
    )
