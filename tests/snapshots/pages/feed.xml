<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en-GB">
<id>urn:uuid:8d7b4326-fd5a-5e28-a50f-542f6e40cf43</id>
<title>Shore &amp; Field</title>
<subtitle>Invented papers on tides, birds and bread.</subtitle>
<updated>2026-06-12T00:00:00Z</updated>
<author><name>Shore &amp; Field</name></author>
<link rel="self" type="application/atom+xml" href="https://example.org/lab/papers/feed.xml"/>
<link rel="alternate" type="text/html" href="https://example.org/lab/papers/"/>
<entry>
<id>urn:uuid:94a7b916-d75e-574e-a784-726eebeedc33</id>
<title>Bandits of Kind 2</title>
<link rel="alternate" type="text/html" href="https://example.org/lab/papers/papers/bandits-of-kind-2-b119/"/>
<published>2026-06-12T00:00:00Z</published>
<updated>2026-06-12T00:00:00Z</updated>
<author><name>Ada Example</name></author>
<author><name>Bo van Sample</name></author>
<summary>We study an invented problem about arm2 prior2 regret2 bound2 and solve it.</summary>
</entry>
<entry>
<id>urn:uuid:bd9ffa48-3b22-5042-98c8-f6a3ca8583ab</id>
<title>Bandits of Kind 1</title>
<link rel="alternate" type="text/html" href="https://example.org/lab/papers/papers/bandits-of-kind-1-8d78/"/>
<published>2026-06-12T00:00:00Z</published>
<updated>2026-06-12T00:00:00Z</updated>
<author><name>Ada Example</name></author>
<author><name>Bo van Sample</name></author>
<summary>We study an invented problem about arm1 prior1 regret1 bound1 and solve it.</summary>
</entry>
<entry>
<id>urn:uuid:8f4ae847-835b-569f-8ee3-42a436ed69aa</id>
<title>A Coating That Sheds Barnacles</title>
<link rel="alternate" type="text/html" href="https://example.org/lab/papers/papers/barnacles/"/>
<published>2026-05-01T00:00:00Z</published>
<updated>2026-05-01T00:00:00Z</updated>
<author><name>Eve O&#39;Test</name></author>
<summary>We present a blade coating that sheds them at every spring tide, and keeps nine tenths of the power for three years.</summary>
</entry>
<entry>
<id>urn:uuid:5584bd0e-3314-54fe-9d19-c0dc37a05dbf</id>
<title>Counting Gulls from a Moving Ferry</title>
<link rel="alternate" type="text/html" href="https://example.org/lab/papers/papers/counting-gulls-from-a-moving-ferry-2603/"/>
<published>2026-05-01T00:00:00Z</published>
<updated>2026-05-01T00:00:00Z</updated>
<author><name>Ada Example</name></author>
<author><name>Eve O&#39;Test</name></author>
</entry>
<entry>
<id>urn:uuid:2f20c074-26d4-5495-b458-7199dfcaa090</id>
<title>Dialects of the Alpine Finch</title>
<link rel="alternate" type="text/html" href="https://example.org/lab/papers/papers/dialects-of-the-alpine-finch-6f02/"/>
<published>2026-05-01T00:00:00Z</published>
<updated>2026-05-01T00:00:00Z</updated>
<author><name>Chloé Muster</name></author>
<author><name>Ada Example</name></author>
<summary>We record the bird song of nine valleys and map its dialects.</summary>
</entry>
<entry>
<id>urn:uuid:766a104e-c9d8-5210-b97c-590e3e5e7b24</id>
<title>On the Tides of Small Harbours</title>
<link rel="alternate" type="text/html" href="https://example.org/lab/papers/papers/on-the-tieds-of-small-harbours-1f84/"/>
<published>2026-05-01T00:00:00Z</published>
<updated>2026-05-01T00:00:00Z</updated>
<author><name>Ada Example</name></author>
<author><name>Bo van Sample</name></author>
<summary>We bound the tidal range of a small harbour by $O(\sqrt{d})$ in its depth, with a field method that needs one ruler.</summary>
</entry>
<entry>
<id>urn:uuid:79d4e375-4a5e-5af8-a0af-5c124687be44</id>
<title>Crust Colour as a Clock</title>
<link rel="alternate" type="text/html" href="https://example.org/lab/papers/papers/crust-colour-as-a-clock-617d/"/>
<published>2026-05-01T00:00:00Z</published>
<updated>2026-05-01T00:00:00Z</updated>
<author><name>Bo van Sample</name></author>
<summary>The colour of a bread crust tells how long the loaf has baked, whatever the oven.</summary>
</entry>
<entry>
<id>urn:uuid:9c1b2f20-682a-52e4-8422-757a4c1b379f</id>
<title>Weighing Moss on North Walls</title>
<link rel="alternate" type="text/html" href="https://example.org/lab/papers/papers/moss/"/>
<published>2026-05-01T00:00:00Z</published>
<updated>2026-05-01T00:00:00Z</updated>
<author><name>Cy Placeholder</name></author>
<summary>Moss weighs more on north walls.</summary>
</entry>
<entry>
<id>urn:uuid:5dafe68c-8600-5001-b647-fae1b30b9e28</id>
<title>CCE: Crumb Clock Estimation (derived title)</title>
<link rel="alternate" type="text/html" href="https://example.org/lab/papers/papers/cd812520ac4a/"/>
<published>2026-05-01T00:00:00Z</published>
<updated>2026-05-01T00:00:00Z</updated>
<summary>We propose Crumb Clock Estimation (CCE), a method that predicts when dough is ready from its smell.</summary>
</entry>
</feed>