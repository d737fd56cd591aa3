"""nimmt serve: prepare the data folder, migrate, and serve the site on Daphne."""

import argparse
import asyncio
import io
import ipaddress
import os
import shlex
import shutil
import socket
import sys

import django
import segno
from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import connection
from django.urls import get_resolver

from nimmt_site import environment, network, startup
from nimmt_site.environment import CannotRun
from nimmt_site.tuning import tune_for_many_sockets

EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def main(argv: list[str]) -> int:
    options = _parser().parse_args(argv)
    host = options.host or ("0.0.0.0" if options.lan else "127.0.0.1")
    _name_the_site(host, options.port, options.lan)
    django.setup()
    with startup.running_site():
        _serve(host, options.port, options.lan)
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nimmt serve", description="Serve the site.")
    parser.add_argument("--host", type=_host, help="address to listen on (default: 127.0.0.1)")
    parser.add_argument(
        "--port", type=_port, default=8000, help="default: 8000; 0 finds a free one"
    )
    parser.add_argument(
        "--lan", action="store_true", help="serve the local network, and show its QR code"
    )
    return parser


def _host(text: str) -> str:
    if text.strip().lower() == "localhost":
        return "127.0.0.1"
    try:
        return str(ipaddress.ip_address(text.strip().strip("[]")))
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not an IP address; a site's name goes in NIMMT_PUBLIC_URL"
        ) from None


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 6 and int(text) < 65536):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text) or _free_port()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _name_the_site(host: str, port: int, lan: bool) -> None:
    """Pass what the options imply to the settings, which are not read yet."""
    addresses = network.local_addresses() if host in EVERY_INTERFACE else [host]
    names = [environment.bracketed(address) for address in addresses]
    if lan and not environment.text("NIMMT_PUBLIC_URL"):
        if not names:
            raise CannotRun("--lan found no network. Connect to one, or set NIMMT_PUBLIC_URL.")
        os.environ["NIMMT_PUBLIC_URL"] = f"http://{names[0]}:{port}"
    if host in EVERY_INTERFACE:
        names += filter(environment.HOST_NAME.fullmatch, network.local_names())
    os.environ["NIMMT_ALLOWED_HOSTS"] = " ".join(environment.words("NIMMT_ALLOWED_HOSTS") + names)


def _serve(host: str, port: int, lan: bool) -> None:
    from nimmt_site.server import Server  # isort: skip (Daphne installs its reactor first)
    from games import lifecycle
    from nimmt_site.asgi import application, pages

    greeting = _greeting(host, port, lan)
    # SQLite folds its log into the file whenever its last connection closes, so this one stays.
    if connection.vendor != "sqlite":
        connection.close()
    _ = get_resolver().url_patterns  # Import every view now, not during the first visit.
    tune_for_many_sockets()

    async def start() -> None:
        await lifecycle.start(bots=settings.BOTS_IN_WEB)
        while not lifecycle.runner_alive():
            await asyncio.sleep(0.01)
        print(greeting, flush=True)

    Server(
        application, host, port, on_start=start, on_stop=lifecycle.stop, on_closing=pages.close
    ).run()
    connection.close()
    print("Nimmt has stopped.")


def _greeting(host: str, port: int, lan: bool) -> str:
    address = f"http://{environment.bracketed(EVERY_INTERFACE.get(host, host))}:{port}/"
    lines = [f"Nimmt is running at {address}"]
    if settings.PUBLIC_URL:
        lines.append(f"Players join at {settings.PUBLIC_URL}/")
    if lan:
        lines.append(_qr_code(f"{settings.PUBLIC_URL}/"))
    lines.append(f"Its data is in {settings.DATA_DIR}")
    if settings.MAIL_ENABLED and not settings.PUBLIC_URL:
        lines.append("Set NIMMT_PUBLIC_URL, or the links in mails may not lead to this site.")
    if settings.DEBUG:
        lines.append("NIMMT_DEBUG is on: error pages show secrets and cards to any visitor.")
    if not get_user_model().objects.filter(is_superuser=True).exists():
        lines.append(f"There is no admin yet. Create one with: {_own_command()} createsuperuser")
    return "\n".join([*lines, "Stop it with Ctrl+C."])


def _qr_code(address: str) -> str:
    drawing = io.StringIO()
    has_blocks = sys.stdout.encoding.lower().startswith("utf")
    segno.make_qr(address).terminal(drawing, compact=has_blocks, border=2)
    return drawing.getvalue()


def _own_command() -> str:
    """How to run `nimmt` on the same data from another terminal."""
    program = "nimmt" if shutil.which("nimmt") == sys.argv[0] else shlex.quote(sys.argv[0])
    if sys.argv[0].endswith(".py"):
        program = f"{shlex.quote(sys.executable)} {program}"
    if environment.text("NIMMT_DATA"):
        return f"NIMMT_DATA={shlex.quote(str(settings.DATA_DIR))} {program}"
    return program
