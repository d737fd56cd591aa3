"""Telling people what has happened: on the site, by web push and by mail."""
