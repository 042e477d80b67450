alter table full_texts add column links varchar[];
-- The version of the rules that took the page for its post. A text without the current one is checked again.
alter table full_texts add column rules integer;
