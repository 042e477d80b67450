{% macro entry(post, id) %}
{% set text, origin = post|best_text %}
{% set original = post.url|web_address %}
{% set time = post.published_at.isoformat(timespec="seconds") ~ "Z" %}
<entry>
<id>{{ id }}</id>
<title type="text">{{ post.title|one_line }}</title>
<link rel="alternate" type="text/html" href="{{ links.absolute('articles/' ~ post.slug) }}"/>
{% if original %}
<link rel="related" href="{{ original }}"/>
{% endif %}
<published>{{ time }}</published>
<updated>{{ time }}</updated>
{% for name in post.authors or [post.company] %}
<author><name>{{ name|one_line }}</name></author>
{% endfor %}
{% for key, name in post.topics %}
<category term="{{ key }}" label="{{ name|one_line }}"/>
{% endfor %}
{% if text %}
<summary type="text">{{ (post.overview or text)|one_line }}</summary>
{% endif %}
<content type="html">{% filter forceescape %}
{% if text %}<p>{{ text|one_line }}</p><p><small>{{ origin }}.</small></p>{% endif %}
{% if original %}<p><a href="{{ original }}">Read the original at {{ post.company|one_line }}</a></p>{% endif %}
{% endfilter %}</content>
</entry>
{% endmacro %}
