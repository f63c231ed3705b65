"""Results in Python for auctions."""
