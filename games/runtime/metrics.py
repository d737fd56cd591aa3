"""What a process tells Prometheus about its games. docs/performance.md says how to read them."""

from prometheus_client import Counter, Gauge, Histogram, Summary

SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

MOVES = Counter("nimmt_moves", "Moves stored, by who made them", ["source"])
REVEAL_SECONDS = Histogram(
    "nimmt_reveal_seconds",
    "From the arrival of the move that ends a decision to its frames at this process's sockets",
    buckets=SECONDS,
)
SOCKETS = Gauge("nimmt_sockets", "Open sockets that show a table")
TABLES = Gauge("nimmt_watched_tables", "Tables with a socket on this process")
BOT_QUEUE = Gauge("nimmt_bot_queue", "Bot searches that are running or waiting for a thread")
BOT_EFFORT = Summary("nimmt_bot_effort", "The share of its usual thought that a search was given")
DATABASE_FAILURES = Counter("nimmt_database_failures", "Writes that the database did not take")
