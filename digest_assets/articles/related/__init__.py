"""Which articles are alike."""
