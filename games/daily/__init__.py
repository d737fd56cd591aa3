"""The daily deal: one hand for the whole site, against the same bots."""
