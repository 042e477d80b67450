import pytest

from digest_assets.articles.explainers.extraction import find_explainer, passage_found
from digest_assets.records import Block, Document, ExplainerPart

INTRO = Block("paragraph", "Signing keys should be rotated before anyone has a reason to worry about them.")
STEPS = [
    ("Publish the new key", "Add the new public key to the key set a day before anything is signed with it."),
    ("Switch the signer", "Point the signing service at the new private key in one region at a time."),
    ("Retire the old key", "Remove the old public key once the last token signed with it has expired."),
]
GAINS = [
    "Small blast radius: A leaked key is useful for one week at most.",
    "Practice: Rotation stops being a rare event.",
]
COSTS = ["More moving parts: Every verifier has to refresh its key set on time."]


def document(*blocks):
    return Document("How to rotate signing keys", "", (INTRO, *blocks))


def sections(pattern="Step {}: {}", steps=STEPS, numbers=range(1, 20)):
    blocks = []
    for number, (label, claim) in zip(numbers, steps, strict=False):
        blocks += [Block("heading", pattern.format(number, label), 2), Block("paragraph", f"{claim} It is quick.")]
    return blocks


def listed(lead, items, kind="bullet"):
    return [lead, *(Block(kind, item, rank) for rank, item in enumerate(items, start=1))]


def heading(text):
    return Block("heading", text, 2)


@pytest.mark.parametrize(
    ("blocks", "shape"),
    [
        (sections(), "workflow"),
        (sections("Step {} – {}", numbers=range(3)), "workflow"),
        (sections("PHASE {}. {}", numbers=["one", "two", "three"]), "workflow"),
        (sections("Stage {}: {}"), "pipeline"),
    ],
)
def test_numbered_sections_become_a_sequence(blocks, shape):
    explainer = find_explainer(document(*blocks))
    assert (explainer.title, explainer.shape) == ("How to rotate signing keys", shape)
    assert explainer.parts == tuple(ExplainerPart(label, claim, claim) for label, claim in STEPS)
    assert explainer.blurb.startswith(INTRO.text)


def test_an_announced_list_becomes_a_sequence():
    items = [f"{label}: {claim}" for label, claim in STEPS]
    article = document(*listed(Block("paragraph", "A key passes through three stages:"), items, "step"))
    explainer = find_explainer(article)
    assert explainer.shape == "pipeline"
    assert [(part.label, part.claim) for part in explainer.parts] == STEPS
    assert all(passage_found(part.passage, article) and part.label not in part.passage for part in explainer.parts)


@pytest.mark.parametrize(("good", "bad"), [("Advantages", "Drawbacks"), ("Pros:", "Cons:")])
def test_pros_and_cons_become_a_trade_off_map(good, bad):
    explainer = find_explainer(document(*listed(heading(bad), COSTS), *listed(heading(good), GAINS)))
    assert explainer.shape == "tradeoff"
    assert [(part.side, part.label) for part in explainer.parts] == [
        ("gain", "Small blast radius"),
        ("gain", "Practice"),
        ("cost", "More moving parts"),
    ]


LONG = [Block("paragraph", "Tokens carry claims about a user from one service to the next. " * 40)]


def test_an_outline_that_is_a_small_part_takes_its_own_heading():
    title, idea = "Rolling a key over safely", "A key rolls over safely when two keys stay valid for a while."
    explainer = find_explainer(document(*LONG, Block("heading", title, 1), Block("paragraph", idea), *sections()))
    assert (explainer.title, explainer.blurb) == (title, idea)


@pytest.mark.parametrize(
    "blocks",
    [
        pytest.param(sections(steps=STEPS[:2]), id="too few"),
        pytest.param(sections(steps=[(f"Do job {n}", STEPS[0][1]) for n in range(8)]), id="too many"),
        pytest.param(sections(numbers=[1, 2, 4]), id="a gap"),
        pytest.param(sections(numbers=[3, 4, 5]), id="a later part of a series"),
        pytest.param(sections("{}. {}"), id="a list of tips"),
        pytest.param(sections(steps=[*STEPS[:2], ("Retire the old key", "Run the following:")]), id="no claim"),
        pytest.param(sections(steps=[*STEPS[:2], ("Retire " + "very " * 9 + "old keys", STEPS[2][1])]), id="long"),
        pytest.param(sections(steps=[*STEPS[:2], ("The key page", STEPS[2][1])]), id="a tour"),
        pytest.param([*LONG, *sections()], id="an aside with no name"),
        pytest.param([*LONG, Block("heading", "Rolling a key over safely", 1), *sections()], id="no stated idea"),
        pytest.param(listed(heading("Advantages"), GAINS * 2), id="one side"),
        pytest.param((listed(heading("Pros"), GAINS) + listed(heading("Cons"), COSTS)) * 2, id="two options"),
        pytest.param(listed(Block("paragraph", "Our next steps:"), [": ".join(s) for s in STEPS], "step"), id="plans"),
    ],
)
def test_none_is_better_than_a_poor_one(blocks):
    assert find_explainer(document(*blocks)) is None


@pytest.mark.parametrize(
    ("passage", "is_found"),
    [
        ('The signer\'s "fast path" - our own - takes\n  140 ms.', True),
        ("takes 140 ms. Nobody minds.", True),
        ("The signer’s “slow path”", False),
        ("40 ms. Nobody minds.", False),
        ("our own — takes 14", False),
        ("The", False),
        ("", False),
    ],
)
def test_a_passage_is_found_whatever_its_spacing_and_quotes(passage, is_found):
    blocks = Block("paragraph", "The signer’s “fast path” — our own — takes 140\u00a0ms."), heading("Nobody minds.")
    assert passage_found(passage, document(*blocks)) is is_found
