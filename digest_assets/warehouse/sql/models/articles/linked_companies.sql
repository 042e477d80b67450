-- One row per entry of an aggregator that links to another site, with the company that it counts for.
-- kind: private table
-- entry_id VARCHAR: The entry.
-- company VARCHAR: The company of the listed source that publishes there, else the site's address.
-- company_slug VARCHAR: The last part of that company's page's address.
with feeds as (select source_id, company, company_slug, site_url, aggregator from marts.sources),
addresses as (
    select entry_id, source_id, link_site, lower(link_key) as address
    from entries
    where link_site != '' and exists (from feeds where aggregator)
    union all
    select null, source_id, '', regexp_replace(lower(site_url), '^https?://(www\.)?', '') from feeds where site_url != ''
),
sited as (
    select
        entry_id, source_id, company, company_slug, aggregator,
        case
            -- On a platform, the publisher is the account.
            when regexp_matches(
                address,
                '^(medium\.com|dev\.to|github\.com|gitlab\.com|codeberg\.org|zenn\.dev|qiita\.com|note\.com'
                || '|speakerdeck\.com|x\.com|twitter\.com)/[^/?#]'
            ) then regexp_extract(address, '^[^/]+/[^/?#]+')
            -- blog.example.com is example.com, while flink.apache.org is not kafka.apache.org.
            else regexp_replace(
                regexp_extract(address, '^[^/?#:]+'),
                '^(blogs?|(tech|dev)-?blogs?|eng|engineering|tech|dev|developers?|news|research)\.(.+\.[a-z]+)$', '\3'
            )
        end as site
    from addresses
    join feeds using (source_id)
),
-- A blog's site is its home page's, or where most of its links lead.
homes as (
    select source_id, company, company_slug, aggregator, site, count(*) as links
    from sited
    group by source_id, company, company_slug, aggregator, site
    qualify count(entry_id) < count(*) or not aggregator and 2 * links > sum(links) over (partition by source_id)
),
owners as (
    select site, arg_max({'company': company, 'slug': company_slug}, (links, source_id)) as owner
    from homes
    where not aggregator
    group by site
),
credited as (
    select
        entry_id, coalesce(owner.company, site) as company,
        coalesce(owner.slug, nullif(trim(regexp_replace(site, '[^a-z0-9]+', '-', 'g'), '-')[:80], ''), 'site') as slug
    from sited
    anti join (from homes where aggregator) using (source_id, site)
    left join owners using (site)
    where aggregator and entry_id is not null
)
-- One name to a slug, and a listed company's first.
select entry_id, coalesce(listed.company, min(credited.company) over (partition by slug)) as company, slug as company_slug
from credited
left join (select distinct company, company_slug as slug from feeds) listed using (slug)
