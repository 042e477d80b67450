"""Stores each feed's items, once each."""
