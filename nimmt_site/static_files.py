"""Static files under /static/VERSION/, compressed once and cached by browsers for good.

The version is a digest of all files. It is a folder rather than a part of each name, so
relative imports between ES modules and url() in CSS are versioned with no rewriting.
"""

import re
import shutil
from functools import cache, partial
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from games.cache_folders import digest_of
from nimmt_site import data_folder
from nimmt_site.asgi_types import Application, Message, Receive, Scope, Send

ANY_VERSION = re.compile(r"^/static/[0-9a-f]{12}/")
SEND_BY_PATH = "http.response.pathsend"


@cache
def sources() -> dict[str, Path]:
    files: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            files.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return files


@cache
def version() -> str:
    return digest_of(sources())


def versioned_url() -> str:
    return f"{settings.STATIC_URL}{version()}/"


class VersionedStorage(StaticFilesStorage):
    def __init__(self) -> None:
        super().__init__(base_url=settings.STATIC_URL if settings.DEBUG else versioned_url())
        # A page names some twenty files, and joining each address takes longer than its tag.
        self.url = cache(self.url)  # type: ignore[method-assign]


def serve_static_files(application: Application) -> Application:
    server = ServeStaticASGI(
        application,
        autorefresh=settings.DEBUG,
        max_age=0,
        allow_all_origins=False,
        mimetypes={".webmanifest": "application/manifest+json"},
        add_headers_function=lambda headers, *_: headers.add_header(
            "X-Content-Type-Options", "nosniff"
        ),
        immutable_file_test=lambda _path, url: url.startswith(versioned_url()),
    )
    collected = data_folder.cached(settings.CACHE_DIR / "static" / version(), _collect)
    server.add_files(collected, versioned_url())
    server.add_files(collected, settings.STATIC_URL)
    if settings.DEBUG:
        server.add_files(settings.ASSETS_DIR / "static", settings.STATIC_URL)

    async def with_static_files(scope: Scope, receive: Receive, send: Send) -> None:
        # A page from another release gets today's file, which is then not cached.
        if not scope["path"].startswith(versioned_url()):
            scope = {**scope, "path": ANY_VERSION.sub(settings.STATIC_URL, scope["path"])}
        if scope["type"] == "http" and scope["path"].startswith(settings.STATIC_URL):
            scope, send = {**scope, "extensions": {SEND_BY_PATH: {}}}, partial(_send_whole, send)
        await server(scope, receive, send)

    return with_static_files


async def _send_whole(send: Send, message: Message) -> None:
    """The files are small. Left to itself, ServeStatic would start a thread to read each."""
    if message["type"] == SEND_BY_PATH:
        message = {"type": "http.response.body", "body": Path(message["path"]).read_bytes()}
    await send(message)


def _collect(folder: Path) -> None:
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    for name, source in sources().items():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
        if compressor.should_compress(name):
            compressor.compress(target)
