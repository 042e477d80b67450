"""When two items are one entry, and two entries one article."""
