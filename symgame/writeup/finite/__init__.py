"""The documents and JSON of each verb for finite games, and the words for their steps."""
