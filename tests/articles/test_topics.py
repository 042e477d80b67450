import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.articles.judgment.scoring import score
from digest_assets.articles.linear import Linear
from digest_assets.articles.topics.classifier import MAX_CERTAIN_TOPICS, MAX_TOPICS, WEIGHTS_FILE, Classifier
from digest_assets.articles.topics.taxonomy import Topic, load_taxonomy, packaged_taxonomy, taxonomy_of
from digest_assets.records import Block, Document

TAXONOMY = packaged_taxonomy()
CLASSIFIER = Classifier(TAXONOMY)
FILLER = "The team changed the code, read the config and shipped the software to a server that week. " * 20


def document(title, *paragraphs, categories=(), description="", url=""):
    blocks = tuple(text if isinstance(text, Block) else Block("paragraph", text) for text in paragraphs)
    return Document(title, description, blocks, categories, url)


def filed(*arguments, classifier=CLASSIFIER, **keywords):
    return {found.topic_id: found for found in classifier.assign(document(*arguments, **keywords))}


def points(topic_id, *arguments):
    candidates, features = CLASSIFIER.candidates([document(*arguments)])
    return Linear.load(WEIGHTS_FILE).dense(features)[candidates.topic == CLASSIFIER.topic_ids.index(topic_id)].item()


@pytest.mark.parametrize(
    ("title", "topics"),
    [
        ("Rewriting our scheduler in Go", {"go"}),
        ("Go 1.22 is here", {"go"}),
        ("Why we switched from Go to Rust", {"go", "rust"}),
        ("Error Handling In Go", {"go"}),
        ("writing a compiler in rust", {"rust", "compilers"}),
        ("Moving our app to Swift", {"swift"}),
        ("Tuning Spark shuffles", {"spark", "data-engineering"}),
        ("Pointers in C", {"c"}),
        ("Plotting in R", {"r"}),
        ("Ranges in C++20", {"cpp"}),
        ("Sharing headers between C/C++ projects", {"c", "cpp"}),
        ("Records in C#", {"csharp", "dotnet"}),
        ("Upgrading to .NET 9", {"dotnet"}),
        ("Routing in asp.net", {"dotnet"}),
        ("NodeJS streams", {"nodejs", "javascript"}),
        ("Lists in React Native", {"react-native", "mobile"}),
        ("Fine-tuning PostgreSQL", {"postgresql", "databases"}),
        ("Tips | Git aliases | Acme Blog | All about AWS", {"git"}),
        ("On Git | Acme Inc. | AWS partner", {"git"}),
        ("Refunds with Authorize.Net and Perl", {"perl"}),
        ("State in Vue.js", {"vue", "frontend", "web-development", "javascript"}),
        ("Jenkins agents on EC2", {"ci-cd", "devops", "aws", "cloud"}),
        ("Speculative Decode on Blackwell", {"inference", "machine-learning", "ai", "gpu"}),
        ("Getting Started With Embeddings", {"embeddings", "machine-learning", "ai"}),
        ("Serving DeepSeek", {"inference", "machine-learning", "llm", "generative-ai", "ai"}),
        ("Serving images with Django", {"django", "python"}),
        ("Training new colleagues in Git", {"git"}),
        ("Kubernetesの運用", {"kubernetes"}),
        ("Redis’s new licence", {"redis", "databases"}),
    ],
)
def test_a_title_is_enough(title, topics):
    assert set(filed(title)) == topics


@pytest.mark.parametrize(
    "title",
    [
        "How to Go From Idea to Working Code",
        "Go ahead and delete that code",
        "Where did the software go?",
        "Our Go-to config trick",
        "Removing rust from cast iron",
        "Swift response to floods in Java",
        "Taylor Swift launches an app",
        "Spark joy in your kitchen",
        "Our software raised a Series C",
        "Our R&D budget for software",
        "A USB-C dock for the server",
        "The code has moved to example.net",
        "Security Council meets on migration",
        "A window on our code",
        "The K3 io code",
    ],
)
def test_ordinary_words_are_not_technologies(title):
    assert filed(title) == {}


def test_a_recipe_gets_no_topic_from_its_words_or_categories():
    text = "Pack the jam into containers for storage, testing the seal. Troubleshooting is easy if you go slowly. " * 20
    assert filed("Storage containers for jam", text, categories=("Storage", "Containers")) == {}


def test_title_outweighs_excerpt_outweighs_body():
    mentions = "Redis held the queue. " * 6
    in_title = filed("Notes on Redis", FILLER)["redis"].score
    in_excerpt = filed("Notes", mentions, FILLER)["redis"].score
    in_body = filed("Notes", FILLER, mentions)["redis"].score
    assert 1 > in_title > in_excerpt > in_body > 0
    assert in_title > filed("Notes", mentions * 50)["redis"].score


def test_one_mention_files_a_teaser_but_not_a_long_post():
    assert "redis" in filed("Notes", "What a year of running Redis taught us.")
    assert filed("Notes", FILLER, "We also run Redis.", FILLER) == {}


def test_a_side_topic_needs_more_mentions_when_the_title_names_the_subject():
    aside = "Redis held the queue. " * 3
    assert "redis" in filed("Notes", FILLER, aside)
    assert set(filed("On Git", FILLER, aside)) == {"git"}


@pytest.mark.parametrize("kind", ["boilerplate", "code"])
def test_boilerplate_and_code_do_not_count(kind):
    assert filed("Notes", Block(kind, "Try our Kubernetes service. " * 9), FILLER) == {}


def test_a_description_that_repeats_the_opening_counts_once():
    opening = "We put Redis in front of it."
    assert filed("On Redis", opening, description=opening) == filed("On Redis", opening)


def test_categories_count_unless_there_are_many_and_the_text_is_silent():
    assert filed("Notes", FILLER, categories=("K8s",))["kubernetes"].evidence == "category: k8s"
    assert "go" in filed("Notes", categories=("Go",))
    assert set(filed("On Git", FILLER, categories=("K8s", *(f"label {n}" for n in range(9))))) == {"git"}


def test_an_ambiguous_name_in_the_address_settles_the_text_but_files_nothing():
    assert filed("Julia Turns Ten", "There was a kitchen.") == {}
    assert set(filed("Julia Turns Ten", "There was a kitchen.", url="https://julia.example/ten")) == {"julia"}
    assert filed("We turn ten", url="https://julia.example/ten") == {}


@pytest.mark.parametrize(
    ("url", "topics"),
    [
        ("https://blog.zig-lang.example/2031/ten", {"zig"}),
        ("https://www.haskellweekly.example/ten", {"haskell", "functional-programming"}),
        ("https://Kubernetes.Acme.example:8443/ten", {"kubernetes"}),
        ("https://acme.example/blogs/machinelearning/ten/index.html", {"machine-learning", "ai"}),
        ("https://acme.example/2031/ten-years-of-graphql.html", {"graphql", "api-design"}),
        ("https://ada.wordpress.example/ten", set()),
        ("https://cdn.acme.example/wordpress/ten", set()),
        ("https://acme.ai/ten", set()),
        ("https://acme.example/r/c/ten.php?from=kubernetes#redis", set()),
        ("https://acme.example/security/here-we-go", set()),
        ("https://acme.example/%e3%ai%82", set()),
        ("https://[", set()),
        ("kubernetes/ten", set()),
    ],
)
def test_the_site_its_section_and_the_slug_tell_a_subject(url, topics):
    assert set(filed("We turn ten", url=url)) == topics


def test_the_address_ranks_below_the_title_and_is_shown_as_evidence():
    topics = filed("On Git", url="https://acme.example/kubernetes/on-git")
    assert [(found.topic_id, found.evidence) for found in topics.values()] == [
        ("git", 'title: "Git"'),
        ("kubernetes", 'address: "Kubernetes"'),
    ]


def test_a_products_site_files_a_post_under_the_products_field():
    assert set(filed("We turn ten", url="https://grafana.example/blog/post")) == {"observability"}


def test_a_slug_does_not_reread_the_title_without_its_symbols():
    assert set(filed("Inside libc++", url="https://acme.example/a-look-inside-libc")) == {"cpp"}


def test_a_mention_means_less_beside_a_subject_that_dominates_the_text():
    opening = "Redis held the queue. Redis again."
    assert "redis" in filed("Notes", opening, FILLER, "Kubernetes ran it.")
    assert "redis" not in filed("Notes", opening, FILLER, "Kubernetes ran it. " * 90)


def test_a_subject_comes_up_early():
    assert "redis" in filed("Notes", "Redis held the queue.", FILLER)
    assert "redis" not in filed("Notes", FILLER, "Redis held the queue.")


@pytest.mark.parametrize("kind", ["bullet", "step", "row", "quote", "caption"])
def test_mentions_in_lists_and_asides_count_for_less_than_prose(kind):
    text = "Redis held the queue. Redis again."
    in_aside = points("redis", "On Git", "We begin.", Block(kind, text), FILLER)
    assert points("redis", "On Git", "We begin.", text, FILLER) > in_aside + 0.5
    assert points("redis", "On Git", Block(kind, "We begin."), text, FILLER) > in_aside + 0.5


def test_an_incidental_topic_needs_more_mentions_but_a_title_is_enough():
    classifier = Classifier(taxonomy_of((Topic("a", "Atool"), Topic("b", "Btool", incidental=True))))
    assert set(filed("Notes", "Atool ran it. Btool ran it.", FILLER, classifier=classifier)) == {"a"}
    assert "docker" not in filed("On Kotlin", "Docker ran it. Docker again.", FILLER)
    assert "docker" in filed("On Kotlin", "Docker ran it. " * 9, FILLER)
    assert "docker" in filed("On Kotlin and Docker", FILLER)


def test_a_relative_in_the_title_is_no_rival():
    text = (FILLER, "MySQL held the queue. MySQL again.")
    assert points("mysql", "On SQLite", *text) > points("mysql", "On Kotlin", *text) + 0.5


def test_hints_lend_weight_by_their_number_but_file_nothing_alone():
    hints = "The pod left the cluster. " * 9
    assert "kubernetes" not in filed("On Git", FILLER, "Kubernetes ran it. Kubernetes again.")
    assert "kubernetes" in filed("On Git", FILLER, "Kubernetes ran it. Kubernetes again.", hints)
    assert "kubernetes" not in filed("Every pod in the cluster", hints, FILLER)


def test_a_code_block_shows_that_a_text_is_technical():
    title, text = "Changing models in Rails", "It went wrong on the second day and nobody could say why. " * 20
    assert filed(title, text) == {}
    assert "rails" in filed(title, text, Block("code", "User.reset_column_information"))


def test_an_ordinary_word_in_the_title_of_a_technical_post_files_it_however_long_the_post():
    assert "performance" in filed("Null safety and its performance", FILLER)


def test_a_child_implies_its_parent_but_not_a_broad_heading():
    topics = filed("Faster sums with CUDA")
    assert list(topics) == ["cuda", "gpu"]
    assert topics["gpu"].evidence == 'parent of cuda (title: "CUDA")'


def test_evidence_says_where_each_term_was_found():
    topics = filed("One GPU", "An H100 was enough.", FILLER, "GPUs, GPUs and GPUs.", categories=("GPU",))
    assert topics["gpu"].evidence == 'title: "GPU"; category: gpu; excerpt: "H100"; body: "GPU" x3'


def test_also_files_a_post_under_further_topics_and_their_parents():
    topics = (
        Topic("web", "Web"),
        Topic("script", "Script", parent_id="web", also=("view",)),
        Topic("view", "View", keywords=("Viewkit",), also=("script",)),
    )
    found = filed("On Viewkit", classifier=Classifier(taxonomy_of(topics)))
    assert {topic_id: assignment.evidence for topic_id, assignment in found.items()} == {
        "view": 'title: "Viewkit"',
        "script": 'implied by view (title: "Viewkit")',
        "web": 'implied by view (title: "Viewkit")',
    }


def test_a_post_about_everything_keeps_a_few_topics():
    names = [f"Tool{number}" for number in range(20)]
    classifier = Classifier(taxonomy_of(tuple(Topic(name.lower(), name) for name in names)))
    text = ". ".join(names) + ". "
    assert len(filed("Notes", text, FILLER, classifier=classifier)) <= 1
    assert len(filed("Notes", text * 12, FILLER, classifier=classifier)) == MAX_TOPICS
    assert len(filed(text, FILLER, classifier=classifier)) == MAX_CERTAIN_TOPICS


@pytest.mark.parametrize(
    "title",
    [
        "Pairing a ZIGBEE lamp",
        "Smart-thermostats with Go and CUDA",
        "One heat pump",
        "Ein Raumfuhler",
        "スマート家電の話",
    ],
)
def test_an_appended_topic_files_titles_with_its_keywords(tmp_path, title):
    added = (
        "- id: home\n  name: Home automation\n  keywords: [Zigbee, smart thermostat, heat pumps, Raumfühler, 家電]\n"
    )
    path = tmp_path / "topics.yaml"
    path.write_text("- extends: bundled\n" + added, encoding="utf-8")
    assert "home" in filed(title, "The cook was in the kitchen. " * 99, classifier=Classifier(load_taxonomy(path)))


def test_every_bundled_keyword_files_a_title_and_every_id_is_its_own_tag():
    for topic in TAXONOMY.topics:
        assert CLASSIFIER.topic_of_tag(topic.topic_id) == topic.topic_id
        doubtful = {label.lower() for label in topic.ambiguous + topic.hints}
        keywords = [keyword for keyword in topic.keywords + topic.aliases if keyword.lower() not in doubtful]
        assigned = CLASSIFIER.assign_all([document(f"Notes: {keyword}") for keyword in keywords])
        for keyword, assignments in zip(keywords, assigned, strict=True):
            assert topic.topic_id in [each.topic_id for each in assignments], keyword


@pytest.mark.parametrize(
    ("tag", "covered"), [("llms", "llm"), ("golang", "go"), ("kubectl", "kubernetes"), ("company-news", None)]
)
def test_topic_of_a_tag(tag, covered):
    assert CLASSIFIER.topic_of_tag(tag) == covered


PIECES = st.lists(st.sampled_from(["Go", "C++", ".NET", " ", "-", "GPU", "\ud800", "agent"]) | st.text(max_size=4))


@settings(derandomize=True, deadline=None, database=None)
@given(PIECES.map("".join), PIECES.map("".join), st.lists(PIECES.map("".join)).map("/".join))
def test_any_text_gives_distinct_topics_best_first(title, text, address):
    assignments = CLASSIFIER.assign(document(title, text, url=f"https://{address}"))
    scores = [found.score for found in assignments]
    assert scores == sorted(scores, reverse=True)
    assert all(0 < found.score < 1 and found.evidence for found in assignments)
    assert len({found.topic_id for found in assignments}) == len(assignments)


def test_an_article_is_filed_and_scored_alike_in_any_batch():
    documents = [
        document("Notes on machine", "learning Redis", categories=("K8s",)),
        document("", description="learning to go in Rust"),
        document("Kubernetesの運用", FILLER, "Kafka and Go 1.22 ran it.", url="https://acme.example/on-graphql"),
        document(""),
    ]
    for read in (CLASSIFIER.assign_all, score):
        assert read(documents) == read(documents[::-1])[::-1] == [read([each])[0] for each in documents]
        assert read([]) == []
    assert "machine-learning" not in filed("Notes on machine", "learning Redis")


def test_a_term_of_marks_and_letters_or_one_letter_of_an_unspaced_script_matches():
    classifier = Classifier(
        taxonomy_of((Topic("a", "Yahoo!", keywords=("#noestimates", "Q&A", "猫", "a+")), Topic("b", "🚀")))
    )
    for title in ("On Yahoo", "NoEstimates", "A Q & A", "黒猫の話", "An A+ grade"):
        assert "a" in filed(title, classifier=classifier), title
    assert filed("A grade! 🚀", classifier=classifier) == {}
