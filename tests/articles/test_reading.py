from digest_assets.records import Block, Document
from digest_assets.text.reading import Reading, read


def test_sentences_keep_their_block_and_their_words():
    blocks = [
        Block("heading", "Why? Speed", 2),
        Block("code", "run()"),
        Block("paragraph", "We’re on v2.5. It is\nfast."),
    ]
    reading = Reading(blocks)
    assert reading.sentences == ["Why? Speed", "We’re on v2.5.", "It is\nfast."]
    assert reading.places == [0, 2, 2]
    assert reading.words == [["why", "speed"], ["we", "re", "on", "v2", "5"], ["it", "is", "fast"]]


def test_a_document_is_read_once_and_by_its_description_when_it_has_no_body():
    first, second = Document("A", "One fish. Two fish.", ()), Document("B", "", ())
    assert read(first) is read(first)
    assert read(first).counts == {"one": 1, "two": 1, "fish": 2}
    assert read(second).sentences == read(second).words == []
