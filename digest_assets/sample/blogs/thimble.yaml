# The blog without a feed: it is written as a listing page, from which Digest takes titles, dates and teasers.
name: Thimble Works Journal
company: Thimble Works
site_url: https://thimble.example/journal/
tagline: Build tools at a fictional maker of sewing patterns.
format: listing
posts:
  - slug: remote-build-cache
    title: A remote cache for our Bazel builds
    days_ago: 19
    author: Build team
    description: >-
      Every CI job compiled the whole monorepo from nothing, which took 31 minutes. A shared Bazel cache now serves 94%
      of build actions, and the median build takes 4 minutes.

  - slug: quarantining-flaky-tests
    title: Quarantining flaky tests automatically
    days_ago: 96
    author: Build team
    description: >-
      One CI run in seven failed on a test that passed when run again. Such a test now leaves the merge queue within an
      hour, and its owners get a ticket with the failing seed.
