"""The working for auctions."""
