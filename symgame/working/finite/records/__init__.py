"""The kinds of step that only finite games use. They are plain data."""
