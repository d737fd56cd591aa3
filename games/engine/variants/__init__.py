"""One file for each variant. Each overrides only what it changes."""
