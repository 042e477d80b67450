"""Which topics collect another's posts, and which takes over the address of one that is gone."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from digest_assets.articles.topics.tags import label_key
from digest_assets.articles.topics.taxonomy import Topic


class Lineage:
    def __init__(self, topics: Iterable[Topic]) -> None:
        self._by_id = {topic.topic_id: topic for topic in topics}
        self.ancestors = {topic_id: self._collecting_ancestors(topic) for topic_id, topic in self._by_id.items()}
        self.implied = {topic_id: self._implied_by(topic_id) for topic_id in self._by_id}
        # The topmost parent that collects the topic's posts, or the topic itself.
        self.family = {topic_id: (topic_id, *above)[-1] for topic_id, above in self.ancestors.items()}

    def _collecting_ancestors(self, topic: Topic) -> tuple[str, ...]:
        ancestors = []
        while topic.parent_id:
            topic = self._by_id[topic.parent_id]
            if not topic.broad:
                ancestors.append(topic.topic_id)
        return tuple(ancestors)

    def _implied_by(self, topic_id: str) -> tuple[str, ...]:
        """Its ancestors and those under `also`, with theirs. Two topics may name each other under `also`."""
        reached = [topic_id]
        for current in reached:
            for other in (*self.ancestors[current], *self._by_id[current].also):
                if other not in reached:
                    reached.append(other)
        return tuple(reached[1:])


class FormerTopic(NamedTuple):
    name: str
    heir_id: str  # its last known successor, at first its parent; "" for none


def successors(former: Mapping[str, FormerTopic], topics: Sequence[Topic]) -> dict[str, str]:
    """Each former id's topic: the one that lists it under `was`, else one with its name, else its heir's; or ""."""
    known = {topic.topic_id: topic.topic_id for topic in topics}
    declared = {old_id: topic.topic_id for topic in topics for old_id in topic.was}
    named: dict[str, str] = {}
    if former.keys() - declared.keys():
        labelled = [(label, topic) for topic in topics for label in (topic.name, topic.topic_id)]
        labelled += [(label, topic) for topic in topics for label in topic.aliases]
        labelled += [(label, topic) for topic in topics for label in topic.keywords]
        named = {key: topic.topic_id for label, topic in reversed(labelled) if (key := label_key(label))}

    def follow(old_id: str, seen: tuple[str, ...]) -> str:
        if found := known.get(old_id) or declared.get(old_id):
            return found
        if old_id not in former or old_id in seen:
            return ""
        name, heir_id = former[old_id]
        return named.get(label_key(name)) or named.get(label_key(old_id)) or follow(heir_id, (*seen, old_id))

    return {old_id: follow(old_id, ()) for old_id in sorted({*former, *declared} - known.keys())}
