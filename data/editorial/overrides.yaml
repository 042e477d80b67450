# The editor's overrides. Each is applied at every run, and undone by deleting it.
# ARTICLE is an id (`digest explain` shows it), the article's page on the site, or the publisher's address.

# hide:
#   - ARTICLE
# publish:                          # what Digest took for no post
#   - ARTICLE
# pin:
#   - ARTICLE
# correct:
#   - article: ARTICLE
#     kind: engineering             # or release, corporate, offtopic
#     merit: 0.9
#     title: A better title
#     date: 2026-03-31
# refile:
#   - article: ARTICLE
#     add: [gpu]
#     remove: [rust]
#   - article: ARTICLE
#     topics: [kafka, postgresql]   # exactly these
# summaries:
#   - article: ARTICLE
#     summary: Up to 150 words.
#     overview: Up to 45 words.
# merge:
#   - [ARTICLE, ARTICLE]
# split:
#   - article: ARTICLE
#     source: SOURCE_ID
# featured_explainer: EXPLAINER_SLUG
# rules:                            # for every article that matches, now and later
#   - title: ["sponsor*", webinar]
#     hide: true
#   - source: SOURCE_ID
#     address: /press/
#     kind: corporate
#   - tag: CUDA
#     add: [gpu]
