"""Compile the catalogues into the cache with Babel, so that nobody needs gettext."""

from pathlib import Path

from games.cache_folders import digest_of
from nimmt_site import data_folder


def compiled(source: Path, cache: Path) -> Path:
    catalogues = {
        path.relative_to(source).as_posix(): path for path in source.glob("*/LC_MESSAGES/*.po")
    }

    def build(folder: Path) -> None:
        for name, path in catalogues.items():
            _compile(path, (folder / name).with_suffix(".mo"))

    return data_folder.cached(cache / digest_of(catalogues), build)


def _compile(source: Path, target: Path) -> None:
    # Imported here: most starts find the catalogues compiled.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    target.parent.mkdir(parents=True, exist_ok=True)
    with source.open("rb") as po, target.open("wb") as mo:
        write_mo(mo, read_po(po))
