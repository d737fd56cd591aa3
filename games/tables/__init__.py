"""A table and its match: the lock, snapshots, seats, moves, clocks and chat."""
