-- Vectors and their neighbours, which related posts no longer use.
drop table embeddings;
drop table nearest_articles;
