-- Every line in the editor's files names something that exists, and every passage is in its article.
-- asset: explainers
-- severity: warning
select warning from editor_warnings order by warning
