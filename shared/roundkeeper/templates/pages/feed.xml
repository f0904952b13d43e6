<?xml version="1.0" encoding="utf-8"?>
{% set match = t.match %}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ w.language }}">
<id>urn:roundkeeper:{{ match.id }}</id>
<title>{{ setup.title }}{{ " · " ~ site_name if site_name }}</title>
<updated>{{ (match.recent[-1].at if match.recent else match.created)|stamp }}</updated>
<author><name>{{ site_name or "roundkeeper" }}</name></author>
<link rel="self" href="{{ t.url('feed.xml') }}"/>
<link href="{{ t.url() }}"/>
{% for phase, _, time in match.recent|reverse %}
<entry>
<id>urn:roundkeeper:{{ match.id }}:{{ phase }}</id>
<title>{{ t.phase_name(phase) }}</title>
<updated>{{ time|stamp }}</updated>
<link href="{{ t.url('rounds/' ~ phase ~ '.html') }}"/>
<summary>{{ t.result(match.state) if loop.first and match.over else w("page.last_report", name=t.phase_name(phase)) }}</summary>
</entry>
{% endfor %}
</feed>
