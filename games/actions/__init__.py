"""The only code that writes: each action is one verb and one transaction."""
