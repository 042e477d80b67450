-- Every name in the [publication] settings is that of a topic, a technology or a source.
-- asset: publication_articles
-- severity: warning
select 'digest.toml: publication.' || setting || ': none of the ' || facet || ' is called ''' || typed || '''' as warning
from marts.scope_names
where id is null
order by warning
