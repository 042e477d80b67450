# The broken feed: it stops in the middle of its header.
name: Halfway Robotics Blog
company: Halfway Robotics
site_url: https://blog.halfway.example/
tagline: Notes on motion planning, firmware and finishing what we start.
format: rss
truncated: true
posts: []
