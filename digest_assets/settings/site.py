"""What is published, and where."""

from dataclasses import dataclass

from digest_assets.settings.keys import key

DEFAULT_BASE_URL = "http://localhost:8000/"


@dataclass(frozen=True)
class SiteSettings:
    title: str = key("Digest", "The publication's name.", required=True)
    description: str = key("What engineering teams are writing, filed by topic.", "One line under the name.")
    base_url: str = key(DEFAULT_BASE_URL, "Where the site is served, with any sub-path.", url=True, required=True)
    signup_url: str = key("", "The list provider's form endpoint. Blank offers the digest's feed.", url=True)
    signup_list: str = key("", "Listmonk's list UUID, sent with the form. Blank for Buttondown.")
    max_files: int = key(0, "The most files on the site; old, slight posts lose their pages. 0 is no limit.", least=0)

    def __post_init__(self) -> None:
        object.__setattr__(self, "base_url", self.base_url.rstrip("/") + "/")


@dataclass(frozen=True)
class PublicationSettings:
    topics: tuple[str, ...] = key((), "Topic ids; only their posts and their subtopics' are published. Empty is all.")
    languages: tuple[str, ...] = key((), "Codes such as `en`; only posts in these are published. Empty is all.")
