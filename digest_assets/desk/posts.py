"""The screens on which a post is found, explained and corrected."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from digest_assets.articles.editorial.files import typed_files
from digest_assets.articles.judgment import review
from digest_assets.desk.changes import Change
from digest_assets.desk.visits import Screen, Visit, titled
from digest_assets.errors import UsageError
from digest_assets.home import Home
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.reading import reasons

KINDS = {"engineering": "Engineering", "release": "Release", "corporate": "Company news", "offtopic": "Off topic"}
_DAYS, _SHOWN = 7, 10
_OTHER_FILES = ("picks", "entities")
_CORRECTIONS = ("title", "date", "kind", "merit")


def show_list(visit: Visit) -> Row:
    with visit.desk.proof() as workspace:
        store = workspace.store
        newest = "order by published_at desc limit 30"
        return {
            "kinds": KINDS,
            "found": visit.found_posts(store, visit["q"]),
            "unsure": review.least_sure(store.connection, _DAYS, _SHOWN),
            "non_posts": review.new_non_posts(store.connection, _DAYS, _SHOWN),
            "pinned": store.rows(f"from marts.articles where pinned {newest}"),
            "hidden": store.rows(f"from marts.unpublished_articles where reason like 'hidden%' {newest}"),
            "warnings": store.column("select warning from editor_warnings where about != 'explainers' order by 1"),
        }


def show_one(visit: Visit) -> Row:
    with visit.desk.proof() as workspace:
        store, post = workspace.store, visit.post()
        if post["reason"]:
            return {"post": post}
        topics, sources = reasons(store.connection, key := post["article_id"])
        judgment = review.judgment_of(store.connection, key)
        named = """
            select entity_id, name, mentions, is_subject
            from marts.article_entities join marts.entities using (entity_id)
            where article_id = ? order by is_subject desc, mentions desc, name limit 15
        """
        return {
            "post": post,
            "values": _correctable(post),
            "kinds": KINDS,
            "today": str(workspace.now.date()),
            "judgment": list(review.judgment_lines(post, judgment)),
            "topics": topics,
            "all_topics": store.rows("select topic_id, name from marts.topics order by lower(name)"),
            "technologies": store.rows(named, key),
            "sources": sources,
            "found": [it for it in visit.found_posts(store, visit["q"]) if it["article_id"] != key],
            "is_corrected": bool(
                store.rows("from marts.article_edits where article_id = ? and rule is null and action != 'pin'", key)
            ),
            "in_scope": bool(store.rows("from marts.publication_articles where article_id = ?", key)),
        }


def _correctable(post: Row) -> dict[str, str]:
    """As the form shows them."""
    shown = {"date": f"{post['published_at']:%Y-%m-%d}", "merit": f"{post['merit']:.2f}"}
    return shown | {name: " ".join(post[name].split()) for name in ("title", "kind", "summary", "overview")}


def override_files(home: Home) -> list[Path]:
    """The first takes what is new."""
    files = [path for path in typed_files(home.editorial, ".yaml", ".yml") if path.stem.lower() not in _OTHER_FILES]
    own = next((path for path in files if path.stem.lower() == "overrides"), home.editorial / "overrides.yaml")
    return list(dict.fromkeys([own, *files]))


def _amend(visit: Visit, change: Change, section: str, post: Row, amended: Callable[[Any], Any]) -> bool:
    """Puts each member that names the post, in whichever file, through `amended`. False where there is none."""
    is_named = False
    for path in override_files(change.home):
        with change.yaml(path) as file:
            members = file.members(section)
            ours = [entry.get("article_id") == post["article_id"] for entry in visit.entries_of(members)]
            if any(ours):
                is_named = True
                members = [amended(each) if is_ours else each for each, is_ours in zip(members, ours, strict=True)]
                file.set(section, list(filter(None, members)))
    return is_named


def _append(change: Change, section: str, member: Any, post: Row) -> None:
    with change.yaml(override_files(change.home)[0]) as file:
        file.set(section, [*file.members(section), member], {post["article_id"]: post["title"]})


def _remove(visit: Visit, change: Change, section: str, post: Row) -> bool:
    return _amend(visit, change, section, post, lambda _: None)


def _upsert(visit: Visit, change: Change, section: str, post: Row, amended: Callable[[Row], Row]) -> None:
    if not _amend(visit, change, section, post, amended):
        _append(change, section, amended({"article": post["article_id"]}), post)


def hide(visit: Visit) -> None:
    with visit.changing(f"Hid {titled(post := visit.post())}.") as change:
        _remove(visit, change, "publish", post)
        _append(change, "hide", post["article_id"], post)


def publish(visit: Visit) -> None:
    with visit.changing(f"Published {titled(post := visit.post())}.") as change:
        if not _remove(visit, change, "hide", post):
            _append(change, "publish", post["article_id"], post)


def pin(visit: Visit) -> None:
    with visit.changing(f"Pinned {titled(post := visit.post())}.") as change:
        _append(change, "pin", post["article_id"], post)


def unpin(visit: Visit) -> None:
    with visit.changing(f"Unpinned {titled(post := visit.post())}.") as change:
        _remove(visit, change, "pin", post)


def settle_kind(visit: Visit) -> None:
    """Also where Digest was right, which takes the post off the list of the least sure."""
    post, kind = visit.post(), visit["kind"]
    with visit.changing(f"Filed {titled(post)} as {KINDS.get(kind, kind).lower()}.") as change:
        _upsert(visit, change, "correct", post, lambda old: old | {"kind": kind})


def correct(visit: Visit) -> None:
    """Only what the editor altered is written, so that the rest still follows the publisher."""
    post = _published(visit)
    altered = {name: visit[name] for name in _correctable(post) if visit[name] != visit[f"shown_{name}"]}
    with visit.changing(f"Corrected {titled(post)}.") as change:
        if fields := {name: altered[name] for name in _CORRECTIONS if name in altered}:
            _upsert(visit, change, "correct", post, lambda old: old | fields)
        if altered.keys() - _CORRECTIONS:
            texts = {"summary": visit["summary"] or visit["overview"], "overview": visit["overview"]}
            _upsert(visit, change, "summaries", post, lambda old: old | texts)


def reset(visit: Visit) -> None:
    with visit.changing(f"Took back your corrections to {titled(post := visit.post())}.") as change:
        for section in ("correct", "summaries", "refile", "publish"):
            _remove(visit, change, section, post)


def _published(visit: Visit) -> Row:
    if (post := visit.post())["reason"]:
        raise UsageError(f"{titled(post)} is not published ({post['reason']}). Publish it first.")
    return post


def add_topic(visit: Visit) -> None:
    _refile(visit, "add", "remove", "Filed {} under {}.")


def remove_topic(visit: Visit) -> None:
    _refile(visit, "remove", "add", "Took {} out of {}.")


def _refile(visit: Visit, key: str, opposite: str, done: str) -> None:
    post, topic = visit.post(), visit["topic"]
    with visit.desk.proof() as workspace:
        names = workspace.store.column("select name from marts.topics where topic_id = ?", topic)
    if not names:
        raise UsageError("Choose a topic from the list first.")

    def refiled(old: Row) -> Row:
        def others(name: str) -> list[str]:
            typed = old.get(name) or []
            ids = (each.strip() for each in (typed if isinstance(typed, str) else ",".join(typed)).split(","))
            return [each for each in ids if each and each.lower() != topic]

        new = old | {key: [*others(key), topic], opposite: others(opposite)}
        return {name: value for name, value in new.items() if value or name == "topics"}

    with visit.changing(done.format(titled(post), names[0])) as change:
        _upsert(visit, change, "refile", post, refiled)


def ban_technology(visit: Visit) -> None:
    _list_technology(visit, "ban", "add", f"{visit['name']} no longer counts as a technology, in any post.")


def add_technology(visit: Visit) -> None:
    _list_technology(visit, "add", "ban", f"{visit['name']} now counts as a technology, wherever a post names it.")


def _list_technology(visit: Visit, key: str, opposite: str, done: str) -> None:
    if not (name := visit["name"]):
        raise UsageError("Type the technology’s name first.")
    with visit.changing(done) as change:
        folder = change.home.editorial
        files = (path for path in typed_files(folder, ".yaml", ".yml") if path.stem.lower() == "entities")
        with change.yaml(next(files, folder / "entities.yaml")) as file:
            file.set(opposite, [each for each in file.members(opposite) if str(each).lower() != name.lower()])
            file.set(key, [*(each for each in file.members(key) if each != name), name])


def merge(visit: Visit) -> None:
    post, other = _published(visit), visit.post("other")
    with visit.changing(f"Merged {titled(other)} with {titled(post)}.") as change:
        _append(change, "merge", [post["article_id"], other["article_id"]], post)
    visit.go_to = f"post?article={post['article_id']}"


def split(visit: Visit) -> None:
    """What the editor merged comes apart by leaving that list, which outranks a split."""
    post, source, was_merged = _published(visit), visit["source"], False
    with visit.changing(f"Split one source’s post from {titled(post)}.") as change:
        for path in override_files(change.home):
            with change.yaml(path) as file:
                groups = [
                    [
                        member
                        for member, entry in zip(group, visit.entries_of(group), strict=True)
                        if (entry.get("article_id"), entry.get("source_id")) != (post["article_id"], source)
                    ]
                    for group in file.members("merge")
                ]
                was_merged |= groups != file.members("merge")
                file.set("merge", [group for group in groups if len(group) > 1])
        if not was_merged:
            _append(change, "split", {"article": post["article_id"], "source": source}, post)


_EVERYWHERE = (hide, publish, pin, unpin, settle_kind)
LIST = Screen("posts", show_list, _EVERYWHERE)
ONE = Screen(
    "posts",
    show_one,
    (*_EVERYWHERE, correct, reset, add_topic, remove_topic, ban_technology, add_technology, merge, split),
)
