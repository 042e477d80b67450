"""Pure functions from bytes to entries."""
