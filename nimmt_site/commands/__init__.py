"""The commands that operate a site. Each module has `main(argv) -> int`."""
