<feed xmlns="http://www.w3.org/2005/Atom"><!-- own-feed -->
<id>{{ site.base_url }}{{ home }}</id><title>{{ heading }}</title><updated>{{ day }}T00:00:00Z</updated>
{% for entry in entries %}
<entry><id>{{ entry.id }}</id><link href="{{ site.base_url }}{{ entry.path }}"/><title>{{ entry.title.plain }}{{ " (derived)" if entry.title_derived else "" }}</title>{% for name in entry.authors %}<author><name>{{ name }}</name></author>{% endfor %}<summary>{{ entry.summary.plain }}</summary><updated>{{ entry.day }}T00:00:00Z</updated></entry>
{% endfor %}
</feed>
