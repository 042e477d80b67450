<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for file in files %}
<sitemap><loc>{{ links.file(file) }}</loc></sitemap>
{% endfor %}
</sitemapindex>
