"""`python -m symgame` is the `symgame` command."""

import sys

from symgame.cli import main

if __name__ == "__main__":
    sys.exit(main())
