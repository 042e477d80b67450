"""What a language model is asked, and the checks on its answers."""
