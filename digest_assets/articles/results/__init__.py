"""The measured results that articles state, in titles, sentences and tables."""
