-- One row per page. A renderer sees only `data` and the posts named here, so nothing else can change a page.
CREATE TABLE pages (
    path VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    family VARCHAR NOT NULL DEFAULT 'page',  -- 'page' has HTML and a twin; 'machine' and 'static' are single files
    data VARCHAR,                            -- JSON
    subject INTEGER,                         -- the post that an article's page is about
    posts INTEGER[],                         -- the posts listed, in order
    as_cards BOOLEAN DEFAULT false,          -- whether they are shown whole or as one line each
    posts_version UBIGINT
);
