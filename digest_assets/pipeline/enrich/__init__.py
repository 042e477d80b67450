"""What is worked out from each article's text."""
