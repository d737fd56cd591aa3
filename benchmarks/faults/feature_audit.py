"""The checks on tournaments, the queue and notices. Each yields its finds."""

import csv
import math
from collections import Counter, defaultdict

# Every seat that the site dealt in a tournament, found by way of the match and not the entrant.
EVENT_SEATS = """
    SELECT t.code, r.id, rt.id, u.name, p.heads FROM games_player p
    JOIN accounts_user u ON u.id = p.user_id
    JOIN games_roundtable rt ON rt.match_id = p.match_id
    JOIN games_round r ON r.id = rt.round_id JOIN games_tournament t ON t.id = r.tournament_id
"""


async def audit_features(cluster, tournaments, pushes):
    seats = cluster.sql(EVENT_SEATS)
    rounds = [pk for (pk,) in cluster.sql("SELECT id FROM games_round")]
    notices = cluster.sql(
        "SELECT name, key, is_open FROM games_notice JOIN accounts_user u ON u.id = user_id"
    )
    finds = [
        *one_table_a_round(seats, rounds, [player.name for player in tournaments.players]),
        *nobody_was_seated_twice(cluster),
        *each_round_was_one_notice(seats, notices),
        *each_turn_was_one_push(pushes, notices),
    ]
    for path in tournaments.paths:
        sheet = await tournaments.organiser.request("GET", f"{path}standings.csv")
        rows = csv.DictReader(sheet.content.decode("utf-8-sig").splitlines())
        own = [seat for seat in seats if f"/{seat[0]}/" in path]
        finds += standings_agree_with_the_matches(list(rows), own)
    return finds


def one_table_a_round(seats, rounds, entrants):
    sat = Counter((round_id, name) for _code, round_id, _table, name, _heads in seats)
    for round_id in rounds:
        for name in entrants:
            if sat[round_id, name] != 1:
                yield f"Not one table: {name} had {sat[round_id, name]} in round {round_id}"


def standings_agree_with_the_matches(rows, seats):
    """By heads, so that it need not trust the site's way of giving points."""
    heads, played, tables = Counter(), Counter(), defaultdict(list)
    for _code, _round, table, name, taken in seats:
        heads[name] += taken
        played[name] += 1
        tables[table].append((name, taken))
    relative = Counter()
    for table in tables.values():
        average = sum(taken for _name, taken in table) / len(table)
        relative.update({name: taken - average for name, taken in table})
    if sorted(row["name"] for row in rows) != sorted(played):
        yield f"Wrong standings: they list {[row['name'] for row in rows]}"
    for row in rows:
        name, shown = row["name"], float(row["heads_relative_to_table"])
        sums_agree = (int(row["heads"]), int(row["rounds_played"])) == (heads[name], played[name])
        if not (sums_agree and math.isclose(shown, relative[name], abs_tol=0.01)):
            yield f"Wrong standings: {heads[name]} heads in {played[name]} matches, but {row}"


def nobody_was_seated_twice(cluster):
    for user, first, second in cluster.sql(
        "SELECT p.user_id, a.id, b.id FROM games_player p"
        " JOIN games_player q ON q.user_id = p.user_id AND q.id > p.id"
        " JOIN games_match a ON a.id = p.match_id JOIN games_match b ON b.id = q.match_id"
        " WHERE a.ended_at IS NULL OR b.started_at < a.ended_at"
    ):
        yield f"Seated twice: user {user} played matches {first} and {second} at once"


def each_round_was_one_notice(seats, notices):
    due = Counter((name, f"round:{round_id}") for _code, round_id, _table, name, _heads in seats)
    of_rounds = [notice for notice in notices if notice[1].startswith("round:")]
    told = Counter((name, key) for name, key, _is_open in of_rounds)
    yield from (f"Notice lost: {notice}" for notice in due - told)
    yield from (f"Notice doubled, or for nothing: {notice}" for notice in told - due)
    yield from (f"Notice left open: {name}, {key}" for name, key, is_open in of_rounds if is_open)


def each_turn_was_one_push(pushes, notices):
    told = Counter((name, key) for name, key, _is_open in notices)
    for name, decision in pushes.awaited:
        if (times := told[name, f"move:{decision}"]) != 1:
            yield f"Not one notice: {name} had {times} of move {decision}"
    for name, turns in Counter(name for name, _decision in pushes.awaited).items():
        if pushes.received[name] != turns:
            yield f"Not one push a turn: {name} had {pushes.received[name]} for {turns}"
