"""Past matches: lists, results, replays, downloads and uploads."""
