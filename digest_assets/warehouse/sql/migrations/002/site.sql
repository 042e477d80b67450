-- Every address that the site has had for a listing's page or feed. Never deleted, so that old addresses redirect.
create table site_addresses (path varchar);
