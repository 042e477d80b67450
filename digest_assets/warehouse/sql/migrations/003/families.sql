-- The family that the editor gave an entity; its own id where none may be learned.
alter table known_entities add column family_id varchar;
-- Whether the votes leave no doubt that it is one technology.
alter table known_entities add column is_certain boolean;
