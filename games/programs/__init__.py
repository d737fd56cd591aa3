"""Players' own bots: their accounts, their seats and their ladder. They play through the API."""
