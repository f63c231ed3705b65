"""The methods, one to a file. Nothing here prints."""
