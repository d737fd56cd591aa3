"""Exporting, deleting and forgetting a person's data."""
