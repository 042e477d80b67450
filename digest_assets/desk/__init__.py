"""The editor's desk: web pages that write the typed files, and show what they would publish."""
