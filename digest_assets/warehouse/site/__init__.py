"""What the site needs from the snapshot: a plan of its pages, and the rows behind those that changed."""
