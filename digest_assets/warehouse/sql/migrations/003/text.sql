-- A slash doubled inside a path no longer makes another address. The query and the fragment stay as they are.
update entries
set
    link_key = regexp_replace(regexp_extract(link_key, '^[^?#]*'), '([^:/])//+', '\1/', 'g')
        || regexp_extract(link_key, '[?#].*'),
    related_key = regexp_replace(regexp_extract(related_key, '^[^?#]*'), '([^:/])//+', '\1/', 'g')
        || regexp_extract(related_key, '[?#].*')
where contains(link_key, '//') or contains(related_key, '//');

-- Every feed is read once more. Without a fingerprint, an entry is stored anew even if only its boilerplate differs.
update entries set fingerprint = '';
update fetch_state set etag = null, last_modified = null, body_hash = 'outdated' where body_hash is not null;
