"""Finds the products, projects, chips, models and vendors that articles name, from the texts alone."""
