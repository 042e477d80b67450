"""The `digest` command: arguments in, one call, output out."""
