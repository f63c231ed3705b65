"""The verbs for auctions."""
