# The editor's corrections to the technologies that Digest finds. Each is applied at every run, and undone by deleting it.
# A NAME may be written in any case, or be an id or the address of a technology's page.

# add:                # a name that was missed, or one to keep out of another or of a family
#   - NAME
# merge:              # the first is kept, and the others' pages redirect to it
#   - [NAME, NAME]
# family:             # the posts of its parts count for it, and each part keeps its own page
#   - name: NAME
#     parts: [NAME, NAME]
# rename:             # the id and the address stay
#   - name: NAME
#     to: A better name
# ban:
#   - NAME
