"""What each article links to."""
