"""The editor's overrides, rules and paid picks."""
