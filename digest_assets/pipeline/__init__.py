"""One module per step: read, decide, write."""
