"""What every page shows its own visitor: games that await them, notices and strips."""
