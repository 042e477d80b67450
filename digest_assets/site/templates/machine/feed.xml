<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ links.file(path) }}</id>
<title>{{ site.title }}{{ ": " ~ listing.name|one_line if listing.name else "" }}</title>
<subtitle>{{ site.description }}</subtitle>
<link rel="self" type="application/atom+xml" href="{{ links.file(path) }}"/>
<link rel="alternate" type="text/html" href="{{ links.absolute(listing.path) }}"/>
<updated>{{ updated }}</updated>
{{ posts|safe }}</feed>
