"""Measures quality on a folder of feeds."""
