#!/usr/bin/env python
"""The same as the `nimmt` command."""

import sys

from nimmt_site.cli import main

if __name__ == "__main__":
    sys.exit(main())
