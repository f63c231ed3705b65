"""What needs a look inside a round with intervals."""
