<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
  <id>{{ id }}</id>
  <title>{{ heading }}</title>
  {% if site.description %}
    <subtitle>{{ site.description }}</subtitle>
  {% endif %}
  <updated>{{ day }}T00:00:00Z</updated>
  <author><name>{{ site.title }}</name></author>
  <link rel="self" type="application/atom+xml" href="{{ site.base_url }}{{ path }}"/>
  <link rel="alternate" type="text/html" href="{{ site.base_url }}{{ home }}"/>
  {% for entry in entries %}
    <entry>
      <id>{{ entry.id }}</id>
      <title>{{ entry.title.plain }}{{ " " ~ _("(derived title)") if entry.title_derived }}</title>
      <link rel="alternate" type="text/html" href="{{ site.base_url }}{{ entry.path }}"/>
      <published>{{ entry.day }}T00:00:00Z</published>
      <updated>{{ entry.day }}T00:00:00Z</updated>
      {% for name in entry.authors %}
        <author><name>{{ name }}</name></author>
      {% endfor %}
      {% if entry.summary %}
        <summary>{{ entry.summary.plain }}</summary>
      {% endif %}
    </entry>
  {% endfor %}
</feed>
