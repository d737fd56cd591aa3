"""`nimmt connect`: play on a site as one of its programs."""

import argparse
import logging
import os
import re
import sys
from contextlib import closing
from urllib.parse import urlsplit

from games.bots import warm_up
from games.bots.arena import SEAT_KINDS, ArenaError
from games.bots.arena.players import needs_kernel
from games.bots.arena.running import exit_when_terminated
from games.bots.online.copies import Copies
from games.bots.online.site import Refused, Site
from games.commands import bot_options
from games.commands.arena import read_seat
from games.engine.errors import printable
from games.engine.record.notation import Json


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="nimmt connect",
        description="Put a bot online, until Ctrl-C. Its token comes from NIMMT_TOKEN.",
        epilog='Example: nimmt connect https://nimmt.example.org "exec:python my_bot.py"',
    )
    add = parser.add_argument
    add("url", type=_address, metavar="URL", help="the site's address")
    kinds = f"{', '.join(SEAT_KINDS)} or exec:COMMAND"
    add("seat", type=read_seat, metavar="SEAT", help=kinds)
    add("--think-ms", type=bot_options.think_ms, metavar="N", help="a level's time for a move")
    options = parser.parse_args(argv)
    # Taken out, so that the bot does not inherit it.
    token = os.environ.pop("NIMMT_TOKEN", "").strip().strip("\"'")
    if not re.fullmatch("[!-~]+", token):
        parser.error(f"set NIMMT_TOKEN to a program's token. Get one at {options.url}/programs/")
    logging.basicConfig(format="%(message)s")
    exit_when_terminated()
    if needs_kernel(options.seat):
        warm_up()
    site = Site(options.url, token)
    try:
        with closing(Copies(site, options.seat, options.think_ms)) as copies:
            for event in site.events():
                copies.hear(event)
                if line := _in_words(event, site.address):
                    print(printable(line))
    except (ArenaError, Refused) as error:
        print(f"nimmt connect: {error}", file=sys.stderr)
    return 1


def _address(text: str) -> str:
    """Any page of the site will do."""
    try:
        parts = urlsplit(text.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("must be an address such as https://nimmt.example.org")


def _in_words(event: Json, address: str) -> str:
    match event:
        case {"type": "hello", "name": name}:
            return f"{name} is online at {address}. Stop it with Ctrl-C."
        case {"type": "start", "match": match, "table": table}:
            return f"Match {match}: playing." + (f" Watch at {address}/t/{table}/" if table else "")
        case {"type": "covered", "match": match}:
            return f"Match {match}: it took too long, so one of the site's bots plays on."
        case {"type": "result", "match": match, "result": {"finished": True} as result}:
            return f"Match {match}: {_outcome(result)}. {address}/matches/{match}/"
    return ""


def _outcome(result: Json) -> str:
    totals, has_won = result["totals"], result["seat"] in result["winners"]
    if result["rules"].get("coop"):
        return "the team won" if has_won else "the team lost"
    heads = totals[result["seat"] - 1]
    place = f"place {1 + sum(total < heads for total in totals)} of {len(totals)}"
    return f"{'won' if has_won else place} with {heads} {'head' if heads == 1 else 'heads'}"
