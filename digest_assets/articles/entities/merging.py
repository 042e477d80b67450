"""Decides from all articles' votes which names are entities, and which of them are one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from math import log
from typing import NamedTuple

from digest_assets.articles.entities.edits import Edit
from digest_assets.articles.entities.lexicon import ordinariness, proper_nouns
from digest_assets.articles.entities.spellings import PART_NUMBER, key_of, unversioned
from digest_assets.text.slugs import slugify
from digest_assets.text.typed_files import suggestion

ENTITY_ODDS = 0.9  # log-odds
CERTAIN_ODDS = 2.0
MOST_ALIASES = 20

_ADDING = ("add", "merge", "family")
_PRODUCT_ENDING = re.compile(
    r"(.+?)(?:[ -][A-Z]\d(?:-.*)?|-mini| (?:Model|CLI|SDK|API|Framework|Project|Platform|App))"
)
_COMPANY_ENDING = re.compile(r"(.+) (?:AI|Labs|Corp|Corporation|Technologies|Systems|Group)")


class Tally(NamedTuple):
    """What the articles in which a name stands alone say of it."""

    key: str
    posts: int
    subjects: int
    technology: float  # mean log-odds
    vendor: float
    spellings: Sequence[str]  # the commonest first, then versions
    acronym: str = ""
    is_private: bool = False  # only private feeds write it


class Entity(NamedTuple):
    entity_id: str
    name: str
    aliases: list[str]
    topic_id: str | None
    is_vendor: bool
    keys: list[str]  # that of its name first
    is_certain: bool
    family_id: str | None = None  # as the editor has it; its own id where none may be learned


def decide(
    tallies: Iterable[Tally], topics: Mapping[str, Sequence[str]], edits: Sequence[Edit] = ()
) -> tuple[list[Entity], list[str]]:
    """The entities, and warnings about edits that name nothing. `topics` gives each topic's name, then its aliases."""
    topic_of = {key_of(name): topic_id for topic_id, names in topics.items() for name in names}
    seen = {tally.key: tally for tally in tallies}
    names = {key: tally for key, tally in seen.items() if _is_entity(tally, 1.0 if key in topic_of else 0)}
    # A longer name that starts with an entity's is likely to be one of its products: Gemini Robotics.
    names |= {key: tally for key, tally in seen.items() if key not in names and _extends(tally, names)}
    warnings: list[str] = []
    edited = _Edited(edits, seen)
    for key, spelling in edited.added.items():
        names[key] = seen.get(key) or Tally(key, 0, 0, 0, -1, [spelling])

    # A name that only private feeds write joins no other, whose page would show it.
    private = {key: names.pop(key) for key in sorted(names) if names[key].is_private}
    groups = _Groups()
    for tally in [names[key] for key in sorted(names)]:
        if tally.key not in edited.apart and (root := _shorter_name(tally, names)):
            groups.join(tally.key, root)
            if tally.key == root + "s" and tally.posts >= names[root].posts:
                groups.lead(tally.key)
    for key, root in (*_qualified(names, seen, edited.apart), *_abbreviated(names, topics, edited.apart)):
        groups.join(key, root)
    names = private | names
    for topic_names in topics.values():
        if (key := key_of(topic_names[0])) in names:
            groups.lead(key)
    for edit, key, root in edited.merges:
        groups.join(key, root)
        groups.lead(root)
        if not (key in seen and root in seen):
            warnings.append(_unknown(edit, edit.value if key in seen else edit.name, names))

    members = defaultdict(list)
    for key in sorted(names):
        name = names[groups.root(key)].spellings[0]
        members[name.lower() if name.isalnum() and name.isascii() else slugify(name)].append(key)
    entities = [_entity(entity_id, keys, names, groups, topic_of) for entity_id, keys in sorted(members.items())]
    return edited.apply(entities, names, warnings), list(dict.fromkeys(warnings))


def _extends(tally: Tally, names: Mapping[str, Tally]) -> bool:
    first, _, rest = tally.spellings[0].partition(" ")
    return bool(rest and tally.subjects) and key_of(first) in names and _is_entity(tally, 0.7)


def _is_entity(tally: Tally, credit: float = 0) -> bool:
    if not tally.subjects and tally.posts < 3:
        return False
    # Several articles are surer than one, up to a point: else a large archive would accept any common word.
    return credit + tally.technology + 0.35 * log(min(tally.posts, 12) * min(max(tally.subjects, 1), 2)) > ENTITY_ODDS


def _shorter_name(tally: Tally, names: Mapping[str, Tally]) -> str:
    """The entity that `Vue.js`, `Jupyter Notebooks`, `Kimi K2` or `Mistral AI` is another way to write."""
    key, spelling = tally.key, tally.spellings[0]
    if spelling.endswith(".js") or (key.endswith("s") and not ordinariness(key)):
        return shorter if len(shorter := key[: -2 if spelling.endswith(".js") else -1]) > 2 and shorter in names else ""
    if spelling.isalnum():
        return ""
    if found := _PRODUCT_ENDING.fullmatch(spelling) or _COMPANY_ENDING.fullmatch(spelling):
        shorter_one = names.get(key_of(found[1]))
        # `Kling AI` is Kling, but `Workers AI` is not Workers, and `Amazon S3` is not Amazon.
        if shorter_one and found.re is _COMPANY_ENDING:
            return shorter_one.key if shorter_one.vendor > 0 or not ordinariness(shorter_one.key) else ""
        if shorter_one and shorter_one.vendor <= 0:
            return shorter_one.key
    return ""


def _qualified(names: dict[str, Tally], seen: Mapping[str, Tally], apart: set[str]) -> Iterator[tuple[str, str]]:
    """`NVIDIA Blackwell` is `Blackwell`, unless others make a Blackwell too, or NVIDIA is rarely said with it."""
    makers = defaultdict(list)
    for tally in names.values():
        words = tally.spellings[0].split(" ")
        for cut in range(1, min(len(words), 3)):
            maker, key = names.get(key_of("".join(words[:cut]))), key_of("".join(words[cut:]))
            if maker and maker.key != key and (key in names or maker.vendor > 0):
                makers[key].append((tally, maker, words[cut:]))
    # The longest first, so that `Vera Rubin` leads its group before `Rubin` joins it.
    for key, qualified in sorted(makers.items(), key=lambda item: (-len(item[0]), item[0])):
        main, maker, words = max(qualified, key=lambda found: (_weight([found[0]]), found[0].key))
        kin = [tally for tally, other, _ in qualified if other.key in maker.key or maker.key in other.key]
        posts = sum(tally.posts for tally in kin)
        rivals = [tally for tally, _, _ in qualified if tally not in kin]
        distinctive = any(not ordinariness(word) and not (word.isupper() and len(word) < 4) for word in words)
        bare = seen[key] if key in seen and not seen[key].is_private else None
        # Makers often share an ordinary word: Apache Spark, DGX Spark.
        if key in apart or _weight(kin) < (2 if distinctive else 3) * _weight(rivals):
            continue
        if key in names:
            share = 0.08 if maker.vendor > 0 else 0.25
            is_often_subject = main.subjects > (0.16 if maker.vendor > 0 else 0.75) * max(names[key].subjects, 2)
            if posts < share * names[key].posts and not is_often_subject:
                continue
        elif maker.vendor > 0 and distinctive and main.subjects:
            names[key] = bare or Tally(key, 0, 0, 0, -1, [" ".join(words)])
        else:
            continue
        # `Workers` alone would make a poor name for a page, and `Rubin` a poorer one than `Vera Rubin`.
        shorter_leads = distinctive and (maker.vendor > 0 or names[key].posts >= main.posts)
        lead = key if shorter_leads or main.key in apart else main.key
        yield from ((each, lead) for each in (key, *(tally.key for tally in kin)) if each not in apart)


def _weight(tallies: Iterable[Tally]) -> int:
    return sum(tally.posts + 3 * tally.subjects for tally in tallies)


def _abbreviated(
    names: Mapping[str, Tally], topics: Mapping[str, Sequence[str]], apart: set[str]
) -> Iterator[tuple[str, str]]:
    """Where a text spells an acronym out, or a topic has both names: `Postgres`, but not `OpenSearch`."""
    for key in sorted(names):
        short = names.get(key_of(names[key].acronym)) if names[key].acronym else None
        if short and _abbreviates(short.key, key) and 10 * names[key].posts >= short.posts and key not in apart:
            yield (key, short.key) if short.posts > names[key].posts else (short.key, key)
    for topic_names in topics.values():
        for one, other in combinations([key for key in map(key_of, topic_names) if key in names], 2):
            if other not in apart and (_abbreviates(one, other) or _abbreviates(other, one)):
                yield other, one


def _abbreviates(short: str, long: str) -> bool:
    letters = iter(long)
    wanted = [letter for letter in short if not letter.isdigit()]
    return len(wanted) > 1 and all(letter in letters for letter in wanted)


class _Groups:
    def __init__(self) -> None:
        self._parents: dict[str, str] = {}

    def root(self, key: str) -> str:
        while key in self._parents:
            key = self._parents[key]
        return key

    def join(self, key: str, into: str) -> None:
        if (key := self.root(key)) != (into := self.root(into)):
            self._parents[key] = into

    def lead(self, key: str) -> None:
        """Makes this the name of its group."""
        if (root := self.root(key)) != key:
            del self._parents[key]
            self._parents[root] = key


def _entity(
    entity_id: str, keys: list[str], names: Mapping[str, Tally], groups: _Groups, topic_of: Mapping[str, str]
) -> Entity:
    if len(keys) == 1:
        key, _, _, _, vendor, (name, *aliases), *_ = tally = names[keys[0]]
        return Entity(entity_id, name, sorted(aliases), topic_of.get(key), vendor > 0, keys, _is_certain(tally))
    keys.sort(key=lambda key: (groups.root(key) != key, -names[key].posts))
    main = names[keys[0]]
    others = (names[key].spellings[0] for key in keys[1:])
    spellings = list(dict.fromkeys([main.spellings[0], *others, *(s for key in keys for s in names[key].spellings)]))
    topic_id = next((topic_of[key] for key in keys if key in topic_of), None)
    is_vendor = sum(names[key].vendor * names[key].posts for key in keys) > 0
    aliases = sorted(spellings[1 : MOST_ALIASES + 1])
    return Entity(entity_id, spellings[0], aliases, topic_id, is_vendor, keys, _is_certain(main))


def _is_certain(tally: Tally) -> bool:
    """Many things are called Atlas or Apollo."""
    is_word = ordinariness(tally.key) or tally.key in proper_nouns()
    return bool(PART_NUMBER.fullmatch(tally.spellings[0])) or (tally.technology > CERTAIN_ODDS and not is_word)


def edited_keys(edits: Sequence[Edit]) -> list[str]:
    """The names whose votes are wanted however they fell."""
    return sorted({key_of(unversioned(name)) for edit in edits for name in (edit.name, edit.value) if name})


class _Edited:
    """The editor's file, with names and ids resolved to keys."""

    def __init__(self, edits: Sequence[Edit], seen: Mapping[str, Tally]) -> None:
        self._edits = edits
        self._by_id = {slugify(tally.spellings[0]): key for key, tally in seen.items() if edits and not key.isalnum()}
        self._seen = seen
        self.apart = {self._key(edit.name) for edit in edits if edit.action in ("add", "family")}
        self.merges = [(edit, self._key(edit.name), self._key(edit.value)) for edit in edits if edit.action == "merge"]
        typed = [name for edit in edits if edit.action in _ADDING for name in (edit.name, edit.value) if name]
        self.added = {self._key(name): unversioned(name) for name in typed}

    def _key(self, name: str) -> str:
        key = key_of(unversioned(name))
        return key if key in self._seen else self._by_id.get(name, key)

    def apply(self, entities: list[Entity], names: Mapping[str, Tally], warnings: list[str]) -> list[Entity]:
        """The edits that are about a whole entity, by any of its names. A new name keeps the id."""
        if not (edits := [edit for edit in self._edits if edit.action != "merge"]):
            return entities
        id_of = {key: entity.entity_id for entity in entities for key in entity.keys}
        by_id = {entity.entity_id: entity for entity in entities}
        banned = set()
        family_of: dict[str, str] = {}
        for edit in edits:
            entity = by_id.get(id_of.get(self._key(edit.name), edit.name))
            if not entity:
                # A ban outlasts the votes that made it needed.
                if edit.action == "rename" or self._key(edit.name) not in self._seen:
                    warnings.append(_unknown(edit, edit.name, names))
            elif edit.action == "ban":
                banned.add(entity.entity_id)
            elif edit.action == "add":
                family_of.setdefault(entity.entity_id, entity.entity_id)
            elif edit.action == "family":
                head = id_of[self._key(edit.value)]
                family_of |= {head: head, entity.entity_id: head}
                unseen = (name for name in (edit.name, edit.value) if self._key(name) not in self._seen)
                warnings += [_unknown(edit, name, names) for name in unseen]
            else:
                aliases = sorted({entity.name, *entity.aliases} - {edit.value})
                by_id[entity.entity_id] = entity._replace(name=edit.value, aliases=aliases)
        for part, head in family_of.items():
            if family_of[head] == head and head not in banned:
                by_id[part] = by_id[part]._replace(family_id=head)
        return [entity for entity in by_id.values() if entity.entity_id not in banned]


def _unknown(edit: Edit, name: str, names: Mapping[str, Tally]) -> str:
    known = [tally.spellings[0].lower() for tally in names.values() if tally.posts]
    hint = suggestion(name, known) if known else "check its spelling"
    return f"{edit.place}: no technology is named {name!r}; {hint}"
