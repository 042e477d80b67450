"""The static site: its plan, its queries, its templates, and their rendering to pages, twins and feeds."""
