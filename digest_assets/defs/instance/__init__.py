"""Runs, history and Celery: the only users of Dagster's private API."""
