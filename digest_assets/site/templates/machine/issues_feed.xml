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
{% for paragraph in (issue.introduction or "")|split("\n\n") if paragraph %}
<p>{{ paragraph|one_line }}</p>
{% endfor %}
{% for story in issue.stories %}
{% set level = 3 if story.section else 2 %}
{% if story.section and (loop.first or loop.previtem.section != story.section) %}
<h2>{{ story.section|one_line }}</h2>
{% endif %}
<h{{ level }}><a href="{{ story.url|web_address or links.absolute(story.page or issue.path) }}">{{ story.title|one_line }}</a></h{{ level }}>
<p>{{ story.company|one_line }}{% if story.overview %}: {{ story.overview|one_line }} <small>{{ wording.SUMMARY_ORIGINS[story.summary_method] }}.</small>{% endif %}</p>
{% if story.figure %}
<blockquote>{{ story.figure|one_line }}</blockquote>
{% endif %}
{% endfor %}
{% endset %}
<content type="html">{{ content|escape_again|safe }}</content>
</entry>
{% endfor %}
</feed>
