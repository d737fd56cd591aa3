"""A player's page, and the leaderboard."""
