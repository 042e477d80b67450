"""Rows in, text out: pages, twins, feeds and email."""
