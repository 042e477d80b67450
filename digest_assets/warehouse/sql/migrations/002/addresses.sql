-- A slash doubled after the host no longer makes another address.
update entries
set
    link_key = regexp_replace(link_key, '^([^/]+)//+', '\1/'),
    related_key = regexp_replace(related_key, '^([^/]+)//+', '\1/')
where regexp_matches(link_key, '^[^/]+//') or regexp_matches(related_key, '^[^/]+//');
