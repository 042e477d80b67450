<opml version="2.0">
<head><title>{{ site.title }}: sources</title></head>
<body>
{% for source in sources %}
{% set feed, website, name = source.feed_url|public_address, source.site_url|public_address, source.name|one_line %}
{% if feed %}
<outline type="rss" text="{{ name }}" title="{{ name }}" xmlUrl="{{ feed }}"{% if website %} htmlUrl="{{ website }}"{% endif %}/>
{% elif website %}
<outline type="link" text="{{ name }}" url="{{ website }}"/>
{% else %}
<outline text="{{ name }}"/>
{% endif %}
{% endfor %}
</body>
</opml>
