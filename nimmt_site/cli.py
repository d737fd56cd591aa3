"""The `nimmt` command: the project's own commands first, then Django's."""

import io
import os
import sys
from difflib import get_close_matches
from importlib import import_module, metadata
from pathlib import Path

from nimmt_site.environment import CannotRun

# Imported on demand, so that a bot or a replay starts without Django or a data folder.
COMMANDS = {
    "serve": ("nimmt_site.commands.serve", "Serve the site"),
    "worker": ("nimmt_site.commands.worker", "Play the bots and write the reviews of a big site"),
    "backup": ("nimmt_site.commands.backup", "Save the site's data to one file"),
    "restore": ("nimmt_site.commands.restore", "Load a backup, into SQLite or PostgreSQL"),
    "replay": ("games.commands.replay", "Check match records and print their results"),
    "review": ("games.commands.review", "Review the moves of a match record"),
    "bot": ("games.commands.bot", "Play by the bot protocol on standard input and output"),
    "arena": ("games.commands.arena", "Compare bots in duplicate play"),
    "connect": ("games.commands.connect", "Put a bot online, as a program on a site"),
}


def main(argv: list[str] | None = None) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nimmt_site.settings")
    name, *arguments = (sys.argv[1:] if argv is None else argv) or ["--help"]
    _prepare_streams()
    try:
        return _run(name, arguments)
    except CannotRun as reason:
        print(f"nimmt: {reason}", file=sys.stderr)
        return 1
    except EOFError:
        print("\nnimmt: Standard input ended before the question was answered.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as with `| head`; keep Python's last flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _prepare_streams() -> None:
    # Python gives None for a stream that the caller closed, as with `<&-`. Count it as empty.
    for name, mode in [("stdin", "r"), ("stdout", "w"), ("stderr", "w")]:
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal may lack a name's letters, and a pipe's reader waits for each line.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)


def _run(name: str, arguments: list[str]) -> int:
    if name in ("-h", "--help"):
        print(_usage())
    elif name == "--version":
        print(f"nimmt {metadata.version('nimmt')}")
    elif name == "help" and arguments and arguments[0] in COMMANDS:
        return _run(arguments[0], ["--help"])
    elif name in COMMANDS:
        return int(import_module(COMMANDS[name][0]).main(arguments))
    elif name == "runserver":
        raise CannotRun("runserver has no sockets and no bots. Use: nimmt serve")
    else:
        _run_django_command(name, arguments)
    return 0


def _run_django_command(name: str, arguments: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line, get_commands

    from nimmt_site import startup

    django.setup()
    known = {*COMMANDS, *get_commands(), "help", "version"} - {"runserver"}
    if name not in known:
        guesses = "".join(f"Did you mean {each}? " for each in get_close_matches(name, known, n=1))
        raise CannotRun(f"There is no command {name!r}. {guesses}See: nimmt --help")
    if name == "createsuperuser":  # It may well come before the first start.
        startup.migrate()
    execute_from_command_line(["nimmt", name, *arguments])


def _usage() -> str:
    rows = [(name, summary) for name, (_, summary) in COMMANDS.items()]
    rows += [
        ("createsuperuser", "Create an admin"),
        ("changepassword", "Set an account's password"),
        ("help", "List the other commands, most of them Django's"),
    ]
    table = "\n".join(f"  {name:<17}{summary}" for name, summary in rows)
    return f"usage: nimmt COMMAND [--help]\n\n{table}"
