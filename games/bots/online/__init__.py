"""Playing on a site, as a client of its API."""
