"""Answers, working and pictures for auctions."""
