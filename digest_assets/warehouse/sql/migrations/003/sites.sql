-- Blank for a feed; otherwise how the posts of a blog without one are found.
alter table listed_sources add column find_posts varchar default '';

-- What such a blog's polls have seen, as the JSON of feeds/sites/memory.py.
create table site_memories (source_id varchar, memory varchar);
