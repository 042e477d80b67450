"""Lists of feeds: sources.csv, OPML and discovery."""
