"""Keeps the site within what its host will take."""

from math import ceil

from digest_assets.settings import SiteSettings

CLOUDFLARE_FILES = 20_000
GITHUB_BYTES = 10**9
_NEAR = 0.8
POSTS_PER_CARD_FILE, POSTS_PER_WORD_FILE = 32, 64


def part_file_count(posts: int) -> int:
    """The files of one part of the search index."""
    return ceil(posts / POSTS_PER_CARD_FILE) + ceil(posts / POSTS_PER_WORD_FILE)


def search_files(articles: int) -> int:
    """The most that the search index can take: its catalogue, and 34 parts that each round two counts up."""
    return 70 + articles // 20


def limit_warning(site: SiteSettings, files: int, size: int) -> str:
    """`files` includes the search index's share."""
    if site.max_files and files > site.max_files:
        return (
            f"the site needs {files:,} files even with the fewest article pages, and site.max_files is "
            f"{site.max_files:,}. Raise it, or narrow the site with publication.topics."
        )
    advice = "Set site.max_files to what your host takes; any value ends this warning."
    if not site.max_files and files >= _NEAR * CLOUDFLARE_FILES:
        return f"the site has about {files:,} files, and Cloudflare Pages takes {CLOUDFLARE_FILES:,} free. {advice}"
    if size >= _NEAR * GITHUB_BYTES and (not site.max_files or ".github.io" in site.base_url):
        return f"the site takes about {size // 10**6:,} MB, and GitHub Pages holds 1 GB. Lower site.max_files."
    return ""
