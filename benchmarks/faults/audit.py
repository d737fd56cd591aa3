"""What the players were told, held against what the database has. Each check yields its finds."""

import json
import math
import re
import time
from collections import Counter

import httpx

from games.engine import view_for
from games.engine.record import read_record

HEALTH_CHECKS = 15
# What a process has to say about a service that is away. Any other error is a find.
EXPECTED_ERRORS = re.compile(
    "The database failed during|Unexpected exception in receive task|Service Unavailable"
    "|has lost its site lock on PostgreSQL|PostgreSQL has not answered|Redis has stopped passing"
)


async def audit(cluster, games):
    log = _log(cluster)
    return [
        *every_match_finished(cluster, games),
        *acknowledged_moves_are_stored_once(log, games),
        *each_decision_was_answered_once(log),
        *only_dawdlers_timed_out(log, games),
        *[find async for find in records_replay_to_their_results(cluster, games)],
        *ratings_applied_once(cluster),
        *every_server_is_healthy(cluster),
        *no_process_logged_a_surprise(cluster),
    ]


def every_match_finished(cluster, games):
    statuses = dict(cluster.sql("SELECT id, status FROM games_match"))
    for match in games.matches | statuses.keys():
        if match not in games.matches:
            yield f"Match {match} was started, and nobody was led to it"
        elif statuses.get(match) != "finished":
            yield f"Match {match} was played, and is {statuses.get(match, 'lost')}"
    for match, step, moves, last in cluster.sql(
        "SELECT m.id, step, COUNT(*), MAX(sequence) FROM games_match m"
        " JOIN games_loggedmove ON match_id = m.id GROUP BY m.id"
    ):
        if not step == moves == last:
            yield f"Match {match} is at step {step}, with {moves} moves numbered up to {last}"


def acknowledged_moves_are_stored_once(log, games):
    told = Counter(
        (player.name, move["decision"], move.get("card") or move["row"] - 1)
        for player in games.players
        for move in player.stored
    )
    stored = Counter(
        (name, decision, move.get("card") or move["row"])
        for decision, source, name, move in log
        if source == "person"
    )
    yield from (f"Acknowledged, but lost: {move}" for move in told - stored)
    yield from (f"Stored, but not acknowledged or doubled: {move}" for move in stored - told)
    for player in games.players:
        yield from (f"Refused to {player.name}: {refusal}" for refusal in player.refused)


def each_decision_was_answered_once(log):
    answers = Counter((decision, move["seat"]) for decision, _source, _name, move in log)
    yield from (f"Answered {times} times: {key}" for key, times in answers.items() if times > 1)


def only_dawdlers_timed_out(log, games):
    by_clock = {
        (name, decision)
        for decision, source, name, _move in log
        if name and source in ("timeout", "cover")
    }
    yield from (f"Timed out: {late}" for late in by_clock - games.left_to_the_clock)
    yield from (f"Not timed out: {late}" for late in games.left_to_the_clock - by_clock)


async def records_replay_to_their_results(cluster, games):
    results = {}
    for slug, heads, place in cluster.sql(
        "SELECT slug, heads, place FROM games_player JOIN games_match m ON match_id = m.id"
        " ORDER BY seat"
    ):
        results.setdefault(slug, []).append((heads, place))
    for slug, stored in results.items():
        download = await games.players[0].request("GET", f"/matches/{slug}/record.json")
        final = view_for(read_record(download.content).final, None)
        if list(zip(final.totals, final.places, strict=False)) != stored:
            yield f"Match {slug} replays to {final.totals}, but {stored} is stored"


def ratings_applied_once(cluster):
    for user, value, counted, evening, played, changed, change, first in cluster.sql(
        "SELECT p.user_id, value, r.matches, s.matches, COUNT(*), COUNT(rating_change),"
        " SUM(rating_change),"
        " (SELECT rating_before FROM games_player WHERE user_id = p.user_id ORDER BY id LIMIT 1)"
        " FROM games_player p JOIN games_seat s ON s.user_id = p.user_id"
        " LEFT JOIN games_rating r ON r.user_id = p.user_id"
        " WHERE s.table_id IN (SELECT id FROM games_table WHERE rated) GROUP BY 1, 2, 3, 4"
    ):
        if not counted == evening == played == changed:
            yield f"User {user} played {played} matches; rated {counted}, at the table {evening}"
        elif not math.isclose(value, first + change):
            yield f"User {user} is rated {value} after changes of {change}"


def every_server_is_healthy(cluster):
    """The processes must find their services again by themselves."""
    for server in cluster.servers:
        for _attempt in range(HEALTH_CHECKS):
            health = httpx.get(f"{server.url}/healthz", trust_env=False, timeout=30)
            if health.is_success:
                break
            time.sleep(1)
        else:
            yield f"A server stays unhealthy: {health.text}"


def no_process_logged_a_surprise(cluster):
    for process in cluster.processes:
        entries = re.split(r"\n(?=\d{4}-\d\d-\d\d )", process.log)
        errors = (entry for entry in entries if " ERROR " in entry.partition("\n")[0])
        yield from (entry for entry in errors if not EXPECTED_ERRORS.search(entry))


def _log(cluster):
    """Every seat's move: the decision as a page names it, the source, the player, the move."""
    players = cluster.sql(
        "SELECT match_id, seat, name FROM (SELECT match_id, seat, user_id FROM games_player) p"
        " JOIN accounts_user u ON u.id = user_id"
    )
    names = {(match, seat): name for match, seat, name in players}
    log = []
    for match, decision, source, data in cluster.sql(
        "SELECT match_id, decision, source, data FROM games_loggedmove WHERE source != 'dealer'"
    ):
        move = json.loads(data)
        log.append((f"{match}.{decision}", source, names.get((match, move["seat"])), move))
    return log
