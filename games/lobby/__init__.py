"""Creating a table, and what people do there before its match."""
