"""The web pages behind teasers."""
