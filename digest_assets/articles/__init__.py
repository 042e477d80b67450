"""Pure decisions about articles: identity, topics, summaries and explainers."""
