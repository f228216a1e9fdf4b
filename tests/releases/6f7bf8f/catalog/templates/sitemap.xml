<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><!-- own-sitemap {{ is_index }} -->
{% for path in paths %}<url><loc>{{ site.base_url }}{{ path }}</loc></url>{% endfor %}
</urlset>
