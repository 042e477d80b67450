"""Which topics collect another's posts."""

from collections.abc import Iterable

from digest_assets.articles.topics.topic import Topic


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
