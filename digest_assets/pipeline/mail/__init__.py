"""Sends an issue."""
