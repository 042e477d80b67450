-- The measured results that an article states, best first.
alter table extracts add column key_figures struct(sentence varchar, "value" double, unit varchar, figure varchar)[];
