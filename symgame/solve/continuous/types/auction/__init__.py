"""The symmetric increasing equilibria of auctions."""
