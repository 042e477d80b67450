# The editor's overrides. Each is applied at every run, and undone by deleting it.
# ARTICLE is an id (`digest explain` shows it), the article's page on the site, or the publisher's address.

# hide:
#   - ARTICLE
# pin:
#   - ARTICLE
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
