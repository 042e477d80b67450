import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.articles.model.fact_check import links_or_markup, unsupported

SOURCE = (
    "We moved 1,200 services from Python 3.10 to Go on Kubernetes. Median latency fell from 90 ms to 40 ms, and memory "
    "use by 35%. Builds are 2x faster. The cluster has twelve nodes with H100 cards, reads 5 GB/s and serves 3 million "
    "requests per day for $4.50 per hour. We run Llama-3 with 7B parameters on v1.2.3 of Node.js, since 2024. "
    "A spark of doubt remains about C++ and GPT-4o."
)


@pytest.mark.parametrize(
    "text",
    [
        "They moved 1200 services to Go.",
        "Latency fell from 90 to 40 milliseconds.",
        "Latency is now 40ms, with 35 percent less memory.",
        "Latency is forty milliseconds.",
        "Builds are twice as fast, or two times faster, or 2× faster.",
        "It has 12 nodes: a 12-node cluster.",
        "It serves 3M requests per day, or 3,000,000 requests.",
        "It costs 4.5 dollars per hour and reads 5 gigabytes per second.",
        "Llama 3 has 7 billion parameters, and Llama3 is its name.",
        "Version 1.2.3 has run since 2024.",
        "Smaller builds help. One of them uses H100 cards. Moving was hard.",
    ],
)
def test_the_same_fact_in_other_words_is_supported(text):
    assert unsupported(text, SOURCE) == []


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("Latency fell to 45 ms.", "45 ms"),
        ("Latency fell to 40 seconds.", "40 seconds"),
        ("Latency fell by 40%.", "40%"),
        ("Memory use fell by 35 percentage points.", "35 percentage points"),
        ("Latency fell from 35 to 40 ms.", "35"),
        ("Builds are 3x faster.", "3x"),
        ("Builds are ten times faster.", "ten times"),
        ("The speed tripled.", "tripled"),
        ("Memory use was halved.", "halved"),
        ("It has twenty-one nodes.", "twenty-one nodes"),
        ("It took twelve engineers.", "twelve engineers"),
        ("It serves 3 billion requests.", "3 billion requests"),
        ("It serves 3 million requests per second.", "3 million requests per second"),
        ("It serves billions.", "billions"),
        ("It reads 5 GB.", "5 GB"),
        ("It reads 5 Gb/s.", "5 Gb/s"),
        ("It costs €4.50.", "€4.50"),
        ("They left Python 3.1.", "Python 3.1"),
        ("They use Node.js 3.10.", "Node.js 3.10"),
        ("They run Llama 7.", "Llama 7"),
        ("They run version 1.2.4.", "1.2.4"),
        ("It has run since 2023.", "2023"),
        ("They have A100 cards.", "A100"),
        ("They moved to Rust.", "Rust"),
        ("They moved to Spark.", "Spark"),
        ("They doubt C#.", "C#"),
        ("They doubt GPT-4.", "GPT-4"),
        ("They use Vue.js.", "Vue.js"),
        ("Redis holds the data.", "Redis"),
        ("Zorblax holds the data.", "Zorblax"),
        ("They put nginx in front.", "nginx"),
    ],
)
def test_a_planted_figure_or_name_is_named(text, missing):
    assert unsupported(text, SOURCE) == [missing]


def test_figures_are_read_inside_unspaced_text():
    source = "応答時間は120msから40msに短縮されました。"
    assert unsupported("応答は40msです。", source) == []
    assert unsupported("応答は20msです。", source) == ["20ms"]


@pytest.mark.parametrize(
    "text",
    [
        "See https://example.com now.",
        "See www.example.org now.",
        "Buy at example.com today.",
        "Buy at ｅｘａｍｐｌｅ．ｃｏｍ today.",
        "Write to sales@example.pizza today.",
        "Open [this](/there).",
        "It is <b>fast</b>.",
        "It is &lt;fast.",
        "It is **fast**.",
        "It is `fast`.",
        "# It is fast",
        "Try javascript:alert(1).",
        "It is \u202efast.",
    ],
)
def test_links_and_markup_are_found(text):
    assert links_or_markup(text)


def test_technical_prose_is_not_markup():
    assert links_or_markup("Node.js, C#, ASP.NET and max_batch_size: p99 < 5 ms at 2 GB/s, for R&D and I/O.") == []


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*SOURCE.split(), "-", "²", "٣", "½", "per", "9" * 40]) | st.text(max_size=4)))
def test_any_text_supports_itself(words):
    text = " ".join(words)
    assert unsupported(text, text) == []


ROUNDED = """Throughput rose 2.84x to 1,234,567 tokens per second on Postgres, and a build takes 156.6 seconds.
The cache holds 2048 MB, and 48.7% of requests hit it. Europe has three regions and many GPUs.
Engine | Latency (ms)
Fastpath | 17.2"""


@pytest.mark.parametrize(
    "text",
    [
        "Throughput rose 2.8x, or nearly 3x, to 1.2 million tokens per second.",
        "Throughput is over a million tokens a second.",
        "A build takes 157 seconds, or about 2.6 minutes, which is under three minutes.",
        "The cache holds 2 GB, and about half of the requests hit it.",
        "PostgreSQL's European users have a GPU.",
        "A build went from 2.6 minutes to 2.61.",
        "Fastpath answers in 17 ms.",
        "Tenants follow four steps through an API.",
    ],
)
def test_rounding_conversion_and_inflection_are_faithful(text):
    assert unsupported(text, ROUNDED) == []


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("Throughput rose 2.9x.", "2.9x"),
        ("Throughput rose 3x.", "3x"),
        ("Throughput rose over 3x.", "3x"),
        ("Throughput is 1.3 million tokens per second.", "1.3 million tokens per second"),
        ("A build takes 160 seconds.", "160 seconds"),
        ("A build takes under two minutes.", "two minutes"),
        ("The cache holds 2 TB.", "2 TB"),
        ("Over half of the requests hit it.", "half"),
        ("Europe has two regions.", "two regions"),
        ("It has many TPUs.", "TPUs"),
    ],
)
def test_rounding_does_not_excuse_another_figure(text, missing):
    assert unsupported(text, ROUNDED) == [missing]
