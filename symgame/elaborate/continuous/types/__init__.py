"""Makes games with continuous types."""
