"""The listed sources: their ids, names and credentials."""
