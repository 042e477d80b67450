"""The writer: a language model's summaries, explainers, verdicts and results, and the checks on them."""
