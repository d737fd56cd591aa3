"""How many tables a site holds, beside the floor that Channels itself sets."""
