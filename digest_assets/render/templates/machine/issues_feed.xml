<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ links.file(path) }}</id>
<title type="text">{{ site.title }}: weekly digest</title>
<link rel="self" type="application/atom+xml" href="{{ links.file(path) }}"/>
<link rel="alternate" type="text/html" href="{{ links.absolute('digest') }}"/>
<updated>{{ (issues|map(attribute="updated")|max|default("1970-01-01 00:00:00"))[:19]|replace(" ", "T") }}Z</updated>
<author><name>{{ site.title }}</name></author>
{% for issue in issues %}
<entry>
<id>{{ links.absolute("digest/" ~ issue.week) }}</id>
<title type="text">The week of {{ issue.week|day }}</title>
<link rel="alternate" type="text/html" href="{{ links.absolute('digest/' ~ issue.week) }}"/>
<updated>{{ issue.updated[:19]|replace(" ", "T") }}Z</updated>
<content type="html">{% filter forceescape %}
{% for story in issue.stories %}
{% set address = story.url|web_address or links.absolute("articles/" ~ story.slug if story.slug else "digest/" ~ issue.week) %}
<h2><a href="{{ address }}">{{ story.title|one_line }}</a></h2>
<p>{{ story.company|one_line }}{% if story.overview %}: {{ story.overview|one_line }} <small>{{ wording.SUMMARY_ORIGINS[story.summary_method] }}.</small>{% endif %}</p>
{% endfor %}
{% endfilter %}</content>
</entry>
{% endfor %}
</feed>
