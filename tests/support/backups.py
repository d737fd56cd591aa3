"""Reading a backup file, to compare what two databases hold."""

import gzip
import json


def lines_in(backup):
    return [json.loads(line) for line in gzip.decompress(backup.read_bytes()).splitlines()]


def tables_in(backup):
    tables = {}
    for line in lines_in(backup)[1:-1]:
        if isinstance(line, dict):
            fields, rows = line["fields"], tables.setdefault(line["model"], [])
        else:
            rows.append(dict(zip(fields, line, strict=True)))
    return {
        name: sorted(rows, key=lambda row: str(next(iter(row.values()))))
        for name, rows in tables.items()
    }
