"""Matches played through real sockets while servers, services and clients fail."""
