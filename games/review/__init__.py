"""The review of a match: its queue and its pages. The method is in `games.bots.review`."""
