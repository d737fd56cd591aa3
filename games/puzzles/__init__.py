"""Puzzles: the shipped ones, runs of them, and a player's own blunders."""
