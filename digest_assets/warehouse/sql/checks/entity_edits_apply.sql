-- Every line of data/editorial/entities.yaml names something that the articles name.
-- asset: entities
-- severity: warning
select warning from entity_warnings
