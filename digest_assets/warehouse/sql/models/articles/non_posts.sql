-- One row per entry that is no post: a standing page of its site, an index or a one-line reply.
-- kind: private table
-- entry_id VARCHAR: The entry.
-- reason VARCHAR: What it is taken for.
with located as (
    select
        entry_id, source_id, guid, title, title_key, word_count, text_hash,
        len(categories) > 0 as tagged,
        published_at = first_seen_at and stated_at is distinct from published_at as dateless,
        -- Site generators write year 1 or 1970 on what has no date, and give every post a real one.
        coalesce(stated_at < '1990-01-01', false) as zero_dated,
        len(string_split(title_key, ' ')) as title_words,
        link_key not like '%?%' and link_key not like '%#%' as plain_address,
        string_split(regexp_replace(lower(link_key), '(/index)?\.(html?|php)$', ''), '/')[2:] as path
    from entries
),
placed as (
    select
        *, path[-1] as name,
        -- Years count as one folder.
        if(len(path) > 1, regexp_replace(path[1], '\d+', '0', 'g'), '') as folder
    from located
),
post_folders as (select source_id, list(distinct folder) as folders from placed where not dateless group by source_id),
vocabulary as (
    select
        string_split(
            'about,about me,about us,about this blog,about this site,archive,archives,blog,blogroll,bookshelf,careers,'
            || 'categories,code of conduct,colophon,community,contact,contact me,contact us,contributing,cookie policy,'
            || 'credits,cv,datenschutz,disclaimer,documentation,donate,download,downloads,faq,faqs,home,impressum,'
            || 'imprint,jobs,legal,license,links,newsletter,now,offline,page not found,404,portfolio,posts,pricing,'
            || 'privacy,privacy policy,projects,publications,resume,search,showcase,sitemap,speaking,sponsors,'
            || 'subscribe,tags,talks,team,terms,terms of service,terms of use,uses',
            ','
        ) as pages,
        string_split('about,careers,docs,documentation,info,investor,investors,jobs,legal,people,team', ',') as sections
),
judged as (
    select
        entry_id,
        case
            when plain_address and title_words <= 3 and word_count < 50 and (
                path[-2] in ('tag', 'tags', 'category', 'categories', 'author', 'authors')
                    and (dateless or replace(name, '-', ' ') = title_key)
                or path[-2] = 'page' and dateless and try_cast(name as integer) is not null
            ) then 'an index'
            when plain_address and list_contains(pages, replace(replace(name, '-', ' '), '_', ' ')) and (
                dateless and (len(path) = 1 or list_contains(pages, title_key))
                or len(path) = 1 and (list_contains(pages, title_key) or word_count < 20 and not tagged and name != '404')
                or len(path) = 2 and list_contains(sections, folder)
            ) then 'a standing page'
            when dateless and word_count < 5 and (list_contains(pages, title_key) or list_contains(pages, name))
                then 'a standing page'
            when dateless and list_contains(sections, folder) and not coalesce(list_contains(folders, folder), false)
                and (zero_dated or folders is not null) then 'a standing page'
            when zero_dated and dateless and not tagged and folders is not null and if(
                list_contains(folders, folder),
                folder = '' and title_words = 1 and name = title_key,
                len(string_split(name, '-')) <= 2 or title_words <= 4 or word_count < 30
            ) then 'a standing page'
            -- Medium lists an author's replies among the stories, titled with their first sentence.
            when not tagged and word_count <= 60 and regexp_matches(guid, '/p/[0-9a-f]{10,12}$')
                and word_count <= 2 * title_words and regexp_matches(title, '[.!?…)]$|^[Tt]hank')
                then 'a reply'
        end as what
    from placed
    left join post_folders using (source_id)
    cross join vocabulary
)
select entry_id, 'not a post: ' || what as reason
from judged
where what is not null
