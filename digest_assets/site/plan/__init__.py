"""Decides which pages there are and what each shows. Posts are numbers here; nothing is read or rendered."""
