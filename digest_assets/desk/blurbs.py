"""A story's blurb: the editor's own, the checks on it, and the writer's offer of another."""

from collections.abc import Iterator
from contextlib import contextmanager

from digest_assets.articles.model.evidence import Article
from digest_assets.articles.model.queue import load_articles
from digest_assets.articles.model.writer import Writer, model_settings, open_writer
from digest_assets.desk.issues import editing, list_of, story_of
from digest_assets.desk.visits import Visit, remember, titled
from digest_assets.desk.yaml_text import subject_of
from digest_assets.errors import ModelError, UsageError
from digest_assets.newsletter.step import Draft
from digest_assets.settings import ModelSettings
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Workspace


def with_checks(visit: Visit, workspace: Workspace, draft: Draft) -> list[Row]:
    """The editor's own blurbs, with the checks that need no model unless the writer has been asked."""
    own = [story["article_id"] for story in draft.stories if story["summary_method"] == "editor" and story["overview"]]
    articles, stories = load_articles(workspace, list(filter(None, own))), []
    with open_writer(visit.home, ModelSettings(), len, only_checks=True) as writer:
        for story in draft.stories:
            advice = visit.desk.advice.get(story["article_id"], {})
            checks = advice if advice.get("text") == story["overview"] else None
            if not checks and story["article_id"] in articles:
                checks = _checked(writer, articles[story["article_id"]], story["overview"])
            offer = advice["text"] if advice.get("is_offer") and checks is not advice else ""
            stories.append(story | {"checks": checks, "offer": offer})
    return stories


def _checked(writer: Writer, article: Article, text: str) -> Row:
    verdicts, has_meaning = writer.verify(article, text)
    return {"text": text, "faults": [it._asdict() for it in verdicts if it.reason], "has_meaning": has_meaning}


def save_blurb(visit: Visit) -> None:
    """A blank one gives a post its own overview back."""
    story, text = story_of(visit), visit["blurb"]
    with editing(visit, f"Saved the blurb of {titled(story)}.") as file:
        if key := story["article_id"]:
            own = [{"article": key, "text": text}] * bool(text)
            file.set("blurbs", [*visit.without(file.members("blurbs"), key), *own], {key: story["title"]})
        else:
            links = (
                it | {"text": text} if subject_of(it) == story["url"] else it for it in file.members(list_of(story))
            )
            file.set(list_of(story), list(links))


def _article(visit: Visit) -> Article:
    with visit.desk.proof() as workspace:
        if found := load_articles(workspace, [visit["story"]]):
            return found[visit["story"]]
    raise UsageError("That post is no longer published, so the writer cannot read it. Drop it from the issue.")


def ask_writer(visit: Visit) -> None:
    """Its blurb is only offered: nothing is saved until the editor takes it."""
    article = _article(visit)
    wish = f"The editor wants another overview than this one: {visit['blurb']}"
    with _writer(visit) as writer:
        work = writer.write(article, wish=wish)
    if not work.overview:
        cause = work.faults.get("overview") or work.faults.get("summary")
        raise UsageError(f"The writer has no sound blurb to offer ({cause}). Write your own, or ask again.")
    advice = {"text": work.overview, "faults": [], "has_meaning": True, "is_offer": True}
    remember(visit.desk.advice, visit["story"], advice)
    visit.say("The writer offers another blurb, under the story.")


def check_blurb(visit: Visit) -> None:
    article = _article(visit)
    with _writer(visit, only_checks=True) as writer:
        remember(visit.desk.advice, visit["story"], _checked(writer, article, visit["blurb"]))


@contextmanager
def _writer(visit: Visit, only_checks: bool = False) -> Iterator[Writer]:
    try:
        with open_writer(visit.home, model_settings(visit.home), len, only_checks) as writer:
            yield writer
    except ModelError as error:
        raise UsageError(
            f"The writer did not answer: {error}. Try again later, or see [model] in digest.toml"
        ) from None


ACTIONS = (save_blurb, ask_writer, check_blurb)
