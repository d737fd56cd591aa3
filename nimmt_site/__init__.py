"""The wiring of the site: settings, URLs, the server and the `nimmt` command."""
