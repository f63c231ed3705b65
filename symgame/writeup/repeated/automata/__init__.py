"""Checks, tables and pictures of strategies."""
