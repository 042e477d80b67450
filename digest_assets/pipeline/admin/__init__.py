"""What an operator does to a home."""
