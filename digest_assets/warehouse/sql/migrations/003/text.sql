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

-- So is every stored page. Its text stays until then, and afterwards too if the page is gone and the text is its post.
update full_texts set attempts = 0, retry_at = '2000-01-01' where text_hash is not null;
alter table full_texts drop column rules;
