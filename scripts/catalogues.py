"""Keep the catalogues in locale/ in step with the source. Extraction needs GNU gettext."""

import argparse
import io
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ["accounts", "games", "nimmt_site", "templates"]
# %(name)s, {name}, and the HTML tags that a sentence is wrapped around.
PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[0-9.]*[sdfr]|\{\w*\}|</?\w+")


def extract(root: Path) -> Catalog:
    """Every message in the source. It works on a copy, since makemessages litters as it goes."""
    with tempfile.TemporaryDirectory() as scratch:
        for name in SOURCES:
            shutil.copytree(
                root / name, Path(scratch, name), ignore=shutil.ignore_patterns("__py*")
            )
        Path(scratch, "locale").mkdir()
        program = "from django.core.management import execute_from_command_line as run; run()"
        unset = "import os; os.environ.pop('DJANGO_SETTINGS_MODULE', None); "
        command = [sys.executable, "-c", unset + program, "makemessages", "-l", "en", "--keep-pot"]
        subprocess.run([*command, "--no-location", "-v", "0"], cwd=scratch, check=True)
        template = Path(scratch, "locale", "django.pot").read_text(encoding="utf-8")
    # The header's plural rule is a blank to fill in, which Babel cannot read.
    return read_po(io.StringIO(template.partition("\n\n")[2]))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(path: Path, wanted: Catalog) -> None:
    catalogue = read(path)
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True, ignore_obsolete=True)


def faults(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    for source in filter(lambda message: message.id, wanted):
        message = catalogue.get(_forms(source.id)[0], source.context)
        if message is None or _forms(message.id) != _forms(source.id):
            yield f"not in the catalogue: {source.id!r}"
        elif message.fuzzy or not all(_forms(message.string)):
            yield f"not translated: {source.id!r}"
        elif not _placeholders_match(message):
            yield f"placeholders differ: {source.id!r}"
    for message in filter(lambda message: message.id, catalogue):
        if wanted.get(_forms(message.id)[0], message.context) is None:
            yield f"no longer in the source: {message.id!r}"


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _placeholders_match(message: Message) -> bool:
    """A form may follow either English one: "one card" can be "%(count)s Karte"."""
    allowed = [set(PLACEHOLDER.findall(form)) for form in _forms(message.id)]
    found = [set(PLACEHOLDER.findall(form)) for form in _forms(message.string)]
    stray_percent = any("%" in PLACEHOLDER.sub("", form) for form in _forms(message.string))
    formatted = any(mark.startswith("%") for mark in allowed[-1])
    matching = all(marks in allowed for marks in found) and found[-1] == allowed[-1]
    return matching and not (formatted and stray_percent)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/translations", description=__doc__)
    parser.add_argument("verb", choices=["update", "check"])
    verb = parser.parse_args().verb
    if not shutil.which("xgettext"):
        sys.exit("Finding the messages needs GNU gettext. On Debian: apt install gettext")
    wanted = extract(ROOT)
    complete = True
    for path in sorted(ROOT.glob("locale/*/LC_MESSAGES/django.po")):
        if verb == "update":
            update(path, wanted)
        found = list(faults(read(path), wanted))
        if verb == "check":
            print(*found[:40], sep="\n")
        print(f"{path.relative_to(ROOT)}: {len(wanted)} messages, {len(found)} to correct")
        complete = complete and not found
    return 0 if complete or verb == "update" else 1


if __name__ == "__main__":
    sys.exit(main())
