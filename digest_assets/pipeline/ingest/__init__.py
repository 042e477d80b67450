"""From sources.csv to stored entries."""
