"""Fits the policies in `games/bots/weights`: `python -m games.bots.fitting --help`."""
