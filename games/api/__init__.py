"""The JSON API. It calls the pages' own actions and queries."""
