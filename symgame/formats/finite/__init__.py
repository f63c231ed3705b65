"""Files that hold a finite game's tree or table."""
