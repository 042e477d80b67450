import pytest

from digest_assets.records import Block, Document
from digest_assets.text.language import language


@pytest.mark.parametrize(
    ("expected", "text"),
    [
        ("en", "We moved the queue to a new cluster, and this is what it taught us about retries."),
        ("en", "In Japanese the word for a queue is 待ち行列, and we use it in the dashboard that our team built."),
        ("de", "Wir haben die Warteschlange auf einen neuen Cluster verschoben und dabei viel gelernt."),
        ("fr", "Nous avons déplacé la file vers un nouveau cluster pour réduire les délais."),
        ("es", "Movimos la cola a un nuevo clúster y esto es lo que aprendimos sobre los reintentos."),
        ("pt", "Movemos a fila para um novo cluster e isso não foi tão simples como parecia."),
        ("it", "Abbiamo spostato la coda su un nuovo cluster e non è stato semplice."),
        ("nl", "Wij hebben de wachtrij naar een nieuw cluster verplaatst en dat was niet eenvoudig."),
        ("pl", "Przenieśliśmy kolejkę do nowego klastra i nie było to proste."),
        ("hr", "Premjestili smo red čekanja u novi klaster i to je ono što smo naučili tijekom tjedna."),
        ("tr", "Kuyruğu yeni bir kümeye taşıdık ve bu hiç kolay olmadı."),
        ("ru", "Мы перенесли очередь в новый кластер Kubernetes."),
        ("uk", "Ми перенесли чергу в новий кластер і ось її історія."),
        ("ja", "Kubernetes のキューを新しいクラスタに移行しました。"),
        ("zh", "我们把队列迁移到了新的 Kubernetes 集群。"),
        ("ko", "큐를 새 Kubernetes 클러스터로 옮겼습니다."),
        ("ar", "نقلنا قائمة الانتظار إلى مجموعة جديدة."),
    ],
)
@pytest.mark.parametrize("declared", ["", "en-US"])
def test_the_text_decides(expected, text, declared):
    assert language(Document("", "", (Block("paragraph", text),), language=declared)) == expected


@pytest.mark.parametrize(
    ("title", "declared", "expected"),
    [
        ("Lantern 2.4", "de_DE", "de"),
        ("Lantern 2.4", "", "en"),
        ("Lantern’s Plus plan", "", "en"),
        ("How we moved the queue to a new cluster", "de", "en"),
        ("Hem mogut la cua a un clúster nou", "ca", "ca"),
        ("2024", "", "und"),
        ("", "not a code", "und"),
    ],
)
def test_the_declared_language_settles_a_short_text(title, declared, expected):
    assert language(Document(title, "", (), language=declared)) == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Paging a B-tree to disk", "en"),
        ("Lantern 2.4", "en"),
        ("A café is not for all of us", "en"),
        ("キューを移行しました", "ja"),
        ("我们把整个队列迁移到了新的集群", "zh"),
    ],
)
def test_a_plain_case_does_not_load_the_model(title, expected, monkeypatch):
    monkeypatch.delattr("digest_assets.text.language._identifier")
    assert language(Document(title, "", ())) == expected


def test_a_short_title_without_accents_may_still_be_foreign():
    assert language(Document("Wir haben die Warteschlange verschoben", "", ())) == "de"
