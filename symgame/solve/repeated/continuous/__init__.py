"""The methods that look inside a round with intervals."""
