# Your changes to Digest's bundled topics. An upgrade brings new topics and terms, and leaves this file alone.
# `digest topics show [ID]` prints the topics as they stand. Append entries like these, without the `# `.
#
# A new topic:
#
# - id: home-automation
#   name: Home automation
#   keywords: [Home Assistant, Zigbee, smart thermostat]
#
# A change to a bundled one. Lists add to its terms, `without` drops terms, and other keys replace:
#
# - id: gpu
#   description: Everything that runs on our accelerators.
#   keywords: [Voodoo3]
#   without: [GeForce, RTX]
#
# A removal:
#
# - id: blockchain
#   remove: true
#
# A new id for a topic, or several topics merged into one. The old addresses redirect:
#
# - id: web-frameworks
#   name: Web frameworks
#   was: [vue, angular]
#
# Further keys:
#   description  one sentence, shown on the topic's page
#   parent       a topic's id; a post is filed under the parent too, unless that is marked `broad: true`
#   also         ids of further topics that collect this one's posts (React: javascript)
#   incidental   true for something that many posts use without being about it (Git); it needs more mentions
#   aliases      other names for the topic itself
#   keywords     terms that mean the topic wherever they appear, in any case, singular or plural
#   ambiguous    terms that are also ordinary words (Go, agent), and so need context; capitals must match
#   contextual   words that mean the topic in a title, if the post is on a relative of it (serving, beside a model)
#   hints        terms that only add weight to other evidence
#   ignore       phrases in which the topic's terms mean something else (Taylor Swift)

# Without the next line, this file is the whole taxonomy.
- extends: bundled
