"""Blogs without a feed, followed by their listing and their sitemap."""
