<entry>
<id>{{ id }}</id>
<title>{{ title }}</title>
<link rel="alternate" href="{{ address }}"/>
{% if original %}
<link rel="related" href="{{ original }}"/>
{% endif %}
<published>{{ time }}</published>
<updated>{{ time }}</updated>
{% for name in authors %}
<author><name>{{ name }}</name></author>
{% endfor %}
{% for key, name in topics %}
<category term="{{ key }}" label="{{ name }}"/>
{% endfor %}
{% if overview %}
<summary>{{ overview }}</summary>
{% endif %}
{% set content %}
{% if text %}<p>{{ text }}</p>{% endif %}{% if figure %}<blockquote>{{ figure }}</blockquote>{% endif -%}
<p><small>{{ origin ~ "." if text else wording.NO_TEXT }}</small>{% if original %} <a href="{{ original }}">Read the original at {{ company }}</a>{% endif %}</p>
{%- endset %}
<content type="html">{{ content|escape_again|safe }}</content>
</entry>
