"""What the site needs from the snapshot: versions that tell what changed, and the rows behind what did."""
