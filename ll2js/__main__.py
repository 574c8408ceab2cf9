"""`python -m ll2js` is the `ll2js` command."""

import sys

from ll2js.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
