"""From plain values to what a template shows. Presenters get views, never a state."""
