"""What the Python steps read and write."""
