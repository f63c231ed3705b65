"""The verb `weave`: an author's own document, with each marked command replaced by its output."""
