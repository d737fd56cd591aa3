"""People: accounts, guests, sanctions and the rules of the house. Knows nothing of games."""
