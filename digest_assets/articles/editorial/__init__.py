"""The editor's files, and the choice of a week's stories."""
