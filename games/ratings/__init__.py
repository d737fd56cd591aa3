"""Ratings, and the penalty for leaving a rated match."""
