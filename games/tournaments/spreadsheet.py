"""The standings as a CSV file, with a row for each entrant."""

import csv
import io
from fractions import Fraction

from games.history.exports import as_text
from games.tournaments.results import Results


def standings_csv(results: Results, separator: str) -> bytes:
    """Where semicolons part the cells, the decimal mark is a comma. The BOM is for Excel."""

    def number(value: Fraction) -> str:
        return f"{float(round(value, 2)):g}".replace(".", "," if separator == ";" else ".")

    by_hand = "hand" in results.criteria
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    heading = ["rank", "name", "status", "points", "heads", "heads_relative_to_table"]
    heading += ["heads_relative_to_hand"] * by_hand + ["rounds_played"]
    for each in results.rounds:
        heading += [f"round_{each}_{part}" for part in ("table", "place", "heads", "points")]
    writer.writerow([*heading, "final_place", "final_heads"])

    for standing in results.standings:
        pk, final = standing.entrant, standing.final
        row = [standing.rank if results.has_begun else "", as_text(results.names[pk], separator)]
        row += [results.entrants[pk].status, number(standing.points), standing.heads]
        row += [number(standing.relative), *[number(standing.hand)] * by_hand]
        row.append(len(standing.results))
        tables = {sitting.round: sitting.table for sitting in results.sittings[pk]}
        for each in results.rounds:
            result = standing.results.get(each)
            row.append(tables.get(each, ""))
            row += [result.place, result.heads, number(result.points)] if result else [""] * 3
        writer.writerow(row + ([final.place, final.heads] if final else ["", ""]))
    return text.getvalue().encode("utf-8-sig")
