"""The weekly issue: its picks, the editor's changes, approval, and mail."""
