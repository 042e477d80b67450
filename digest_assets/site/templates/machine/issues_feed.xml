<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ links.file(path) }}</id>
<title>{{ site.title }}: weekly digest</title>
<link rel="self" type="application/atom+xml" href="{{ links.file(path) }}"/>
<link rel="alternate" type="text/html" href="{{ links.absolute('digest') }}"/>
<updated>{{ issues|map(attribute="updated")|max if issues else "1970-01-01T00:00:00Z" }}</updated>
<author><name>{{ site.title }}</name></author>
{% for issue in issues %}
<entry>
<id>{{ links.absolute(issue.path) }}</id>
<title>{{ (issue.subject or "The week of " ~ issue.week|day)|one_line }}</title>
<link rel="alternate" type="text/html" href="{{ links.absolute(issue.path) }}"/>
<updated>{{ issue.updated }}</updated>
{% set content %}
{% for paragraph in issue.introduction|paragraphs(issue.is_markdown) %}
<p>{{ paragraph|safe }}</p>
{% endfor %}
{% for story in issue.stories %}
{% set level = 3 if story.section else 2 %}
{% if story.section and (loop.first or loop.previtem.section != story.section) %}
<h2>{{ story.section|one_line }}</h2>
{% endif %}
{% set title %}<a href="{{ story.url|web_address or links.absolute(story.page or issue.path) }}"{% if story.form == "paid" %} rel="sponsored"{% endif %}>{{ story.title|one_line }}</a>{% endset %}
{% if story.form == "brief" %}
<p>{{ title }} ({{ story.company|one_line }}){% if story.overview %}: {{ story.overview|one_line }}{% endif %}</p>
{% else %}
<h{{ level }}>{{ title }}</h{{ level }}>
<p>{{ story.company|one_line }}{% if story.overview %}: {{ story.overview|one_line }}{% if story.form != "paid" %} <small>{{ wording.SUMMARY_ORIGINS[story.summary_method] }}.</small>{% endif %}{% endif %}</p>
{% endif %}
{% if story.figure %}
<blockquote>{{ story.figure|one_line }}</blockquote>
{% endif %}
{% for label, url in story|coverage if url|web_address %}{{ "<p>Also covered by "|safe if loop.first else "" }}<a href="{{ url|web_address }}">{{ label }}</a>{{ ".</p>"|safe if loop.last else ", " }}{% endfor %}
{% endfor %}
{% endset %}
<content type="html">{{ content|escape_again|safe }}</content>
</entry>
{% endfor %}
</feed>
