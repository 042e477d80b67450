"""Runs the writer's checks on texts that anyone wrote."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from digest_assets.articles.model.checks import Verdict
from digest_assets.articles.model.queue import find_article, load_articles
from digest_assets.articles.model.writer import open_writer
from digest_assets.errors import InputError, UsageError
from digest_assets.home import Home
from digest_assets.text.typed_files import json_lines
from digest_assets.warehouse import reading
from digest_assets.workspace import Log, open_workspace

_CHARACTERS_MOST = 10_000


class Verified(NamedTuple):
    article_id: str
    sentences: list[Verdict]
    meaning_checked: bool

    @property
    def passed(self) -> bool:
        return not any(sentence.reason for sentence in self.sentences)

    def as_json(self) -> dict[str, object]:
        sentences = [
            {"text": it.text, "passed": not it.reason, "reason": it.reason or None, "passages": it.passages}
            for it in self.sentences
        ]
        return self._asdict() | {"passed": self.passed, "sentences": sentences}


def read_texts(home: Home, path: Path) -> list[tuple[str, str]]:
    """The article's id and the text, from each JSON line of a file."""
    texts = []
    with reading.open_snapshot(home.snapshot) as snapshot:
        for number, row in json_lines(path):
            try:
                match row:
                    case {"article": str(reference), "text": str(text)} if text.strip():
                        if len(text) > _CHARACTERS_MOST:
                            raise UsageError(f"the text has over {_CHARACTERS_MOST:,} characters; split it")
                        texts.append((find_article(snapshot, reference)["article_id"], text))
                    case _:
                        raise UsageError('expected {"article": "an id or a link", "text": "the sentences to check"}')
            except UsageError as error:
                raise InputError(path, number, str(error)) from None
    return texts


def verify_texts(home: Home, texts: Sequence[tuple[str, str]], log: Log) -> list[Verified]:
    """Checks each text against the article with that id. With no model set, meaning is not checked."""
    with open_workspace(home, log) as workspace:
        settings = workspace.settings.model
        articles = load_articles(workspace, list(dict.fromkeys(article_id for article_id, _ in texts)))
    if missing := [article_id for article_id, _ in texts if article_id not in articles]:
        raise UsageError(f"the article {missing[0]} is not published")
    with open_writer(home, settings, log, only_checks=True) as writer, ThreadPoolExecutor(writer.parallel) as pool:
        return list(pool.map(lambda it: Verified(it[0], *writer.verify(articles[it[0]], it[1])), texts))
