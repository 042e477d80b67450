"""What kind of post an article is, and how much it is worth reading."""
