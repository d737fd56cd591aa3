"""Pages and fragments. Each view parses, calls an action or a query, and renders."""
