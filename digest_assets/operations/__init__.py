"""Keeping a home in service: making, checking, backing up and deploying it."""
