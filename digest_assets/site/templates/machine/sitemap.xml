<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for page in paths %}
<url><loc>{{ links.absolute(page) }}</loc></url>
{% endfor %}
{{ posts|safe }}</urlset>
