"""One idea as a diagram, each claim tied to a passage."""
