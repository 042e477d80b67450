"""HTTP, language model and SMTP clients."""
