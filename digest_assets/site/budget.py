"""Keeps the site within what its host will take."""

from digest_assets.settings import SiteSettings

CLOUDFLARE_FILES = 20_000
GITHUB_BYTES = 10**9
_NEAR = 0.8
# Pagefind always starts from scratch and takes about 50 KB of memory per article, so a large site is indexed in parts.
PART_ARTICLES = 10_000


def preview_files(articles: int) -> int:
    """The most files that one part of the search index spreads its previews over."""
    return max(50, articles // 20)


def search_files(articles: int) -> int:
    """The files that `site.max_files` leaves for the search index: its scripts, previews and lists of words."""
    return 70 * (1 + articles // PART_ARTICLES) + articles // 10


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
