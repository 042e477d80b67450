<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ links.file(path) }}</id>
<title type="text">{{ site.title }}{{ ": " ~ listing["name"]|one_line if listing["name"] else "" }}</title>
<subtitle type="text">{{ site.description }}</subtitle>
<link rel="self" type="application/atom+xml" href="{{ links.file(path) }}"/>
<link rel="alternate" type="text/html" href="{{ links.absolute(listing['path']) }}"/>
<updated>{{ (updated or "1970-01-01 00:00:00")[:19]|replace(" ", "T") }}Z</updated>
{{ pieces|verbatim }}</feed>
