"""The snapshot, the site and the weekly issue."""
