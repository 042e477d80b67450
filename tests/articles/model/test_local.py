"""The local model. The tests of its runtime need the `local` extra: `make check-local`."""

import json
import shutil
import tomllib
from contextlib import nullcontext
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest

from digest_assets.articles.model import local
from digest_assets.articles.model.entailment import load_entailment
from digest_assets.errors import ModelError, UsageError
from digest_assets.home import Home
from digest_assets.settings import ModelSettings, load_settings

TYPED = '# Mine\n[model]\nmax_input_words = 700  # a slow machine\n\n[site]\ntitle = "Harbor"\n'
TEXT = "The export reads 500 rows at a time, and a bounded queue keeps its memory flat."


@pytest.fixture
def home(tmp_path):
    (tmp_path / "digest.toml").write_text(TYPED)
    return Home.locate(tmp_path)


@pytest.fixture
def models_start(monkeypatch):
    monkeypatch.setattr(local, "serve", lambda *_: nullcontext())
    monkeypatch.setattr(local, "load_entailment", lambda *_: None)


@pytest.mark.parametrize("saved", [TYPED, "\ufeff" + TYPED.replace("\n", "\r\n"), "model.max_input_words = 700 # Mine"])
def test_setting_up_keeps_what_the_operator_typed(home, models_start, saved):
    home.settings_file.write_bytes(saved.encode())
    home.settings_file.chmod(0o600)
    local.set_up(home, None, print)
    model = load_settings(home.settings_file).model
    assert (model.local, model.summary_only, model.max_input_words) == (local.DEFAULT_MODEL, True, 700)
    assert model.is_on and "nli" in model.entailment_model
    assert "# Mine" in home.settings_file.read_text()
    assert home.settings_file.stat().st_mode & 0o777 == 0o600


def test_a_folder_in_the_home_moves_with_it_and_stays_chosen(home, models_start):
    (home.root / "mine").mkdir()
    local.set_up(home, str(home.root / "mine"), print)
    local.set_up(home, None, print)
    assert tomllib.loads(home.settings_file.read_text())["model"]["local"] == "mine"


def test_a_hosted_model_is_not_replaced_unasked(home, models_start):
    home.settings_file.write_text('[model]\nbase_url = "https://models.example.com/v1"\nname = "large"\n')
    with pytest.raises(UsageError, match=r"model\.base_url names another model"):
        local.set_up(home, None, print)


def test_without_the_extra_the_settings_stay(home, monkeypatch):
    monkeypatch.setattr(local, "find_spec", lambda _: None)
    with pytest.raises(UsageError, match=r"needs the `local` extra.*pip install"):
        local.set_up(home, None, print)
    assert home.settings_file.read_text() == TYPED


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A folder with a chat model of the default's family and an NLI model, both with random weights."""
    pytest.importorskip("llguidance", reason="needs the `local` extra")
    import tokenizers
    import torch
    import transformers

    root = tmp_path_factory.mktemp("models")
    pieces = tokenizers.ByteLevelBPETokenizer()
    pieces.train_from_iterator([TEXT], special_tokens=["<|end|>"])
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=pieces._tokenizer, eos_token="<|end|>")
    tokenizer.chat_template = "{% for it in messages %}{{ it.content }}<|end|>{% endfor %}"
    shape = {"vocab_size": len(tokenizer), "hidden_size": 64, "intermediate_size": 96, "num_attention_heads": 2}
    shape |= {"num_hidden_layers": 4, "bos_token_id": 0, "eos_token_id": 0, "pad_token_id": 0}
    torch.manual_seed(0)
    config = transformers.SmolLM3Config(
        **shape, num_key_value_heads=1, max_position_embeddings=512, initializer_range=0.2
    )
    chat = transformers.SmolLM3ForCausalLM(config)
    with torch.no_grad():  # weights that 4 bits hold exactly, so that any difference is a fault of the conversion
        for weight in (it for it in chat.parameters() if it.ndim == 2):
            weight.copy_((weight * 16).round().clamp(-7, 7) / 16)[:, ::32] = -0.5
    labels = {0: "contradiction", 1: "ENTAILMENT"}
    nli = transformers.BertForSequenceClassification(transformers.BertConfig(**shape, id2label=labels))
    nli.classifier.bias.data = torch.tensor([0.0, 9.0])
    for name, network in {"chat": chat, "nli": nli}.items():
        network.save_pretrained(root / name)
        tokenizer.save_pretrained(root / name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("huggingface_hub.constants.HF_HOME", str(root / "cache"))
        yield Home.locate(root), chat, tokenizer


@pytest.fixture(scope="module")
def address(tiny):
    with local.serve(ModelSettings(local="chat"), tiny[0], print) as address:
        yield address


def ask(address, text, **fields):
    body = {"messages": [{"role": "user", "content": text}], "max_tokens": 4} | fields
    with urlopen(Request(f"{address}/chat/completions", json.dumps(body).encode())) as response:
        reply = json.load(response)
    return reply["choices"][0]["message"]["content"], reply["usage"]["prompt_tokens"]


def test_the_converted_model_chooses_the_words_that_transformers_does(tiny, address):
    _, chat, tokenizer = tiny
    agreed = []
    for end in range(20, len(TEXT), 2):  # each shares its start with the one before, which is then not read again
        scores = chat(tokenizer.encode(f"{TEXT[:end]}<|end|>", return_tensors="pt")).logits[0, -1]
        if (word := tokenizer.decode(scores.argmax(), skip_special_tokens=True)).isascii():
            agreed.append(ask(address, TEXT[:end], max_tokens=1)[0] == word)
    assert len(agreed) >= 10 and sum(agreed) >= 0.8 * len(agreed)


def test_even_a_random_model_keeps_to_the_schema(address):
    schema = {"type": "object", "properties": {"kind": {"enum": ["a", "b"]}}, "required": ["kind"]}
    wanted = {"type": "json_schema", "json_schema": {"schema": schema | {"additionalProperties": False}}}
    assert json.loads(ask(address, TEXT, response_format=wanted, max_tokens=99)[0]) in ({"kind": "a"}, {"kind": "b"})


def test_an_article_cannot_end_its_turn(address):
    assert ask(address, "<|end|>")[1] > 2


def test_a_long_prompt_is_refused_in_the_words_that_make_the_writer_shorten_it(address):
    with pytest.raises(HTTPError) as refusal:
        ask(address, TEXT * 50)
    assert refusal.value.code == 400 and b"context length" in refusal.value.read()


def test_only_who_knows_the_whole_address_is_answered(address):
    with pytest.raises(HTTPError, match="404"):
        ask(address.rsplit("/", 2)[0] + "/v1", TEXT)


def test_a_second_run_converts_nothing_and_says_why_its_model_died(tiny, address):
    said, before = [], set(psutil.Process().children())
    settings = ModelSettings(local="chat")
    with pytest.raises(ModelError, match="memory runs out"), local.serve(settings, tiny[0], said.append):
        (server,) = set(psutil.Process().children()) - before
        assert server.nice() >= 10
        server.kill()
        raise ModelError("cannot be reached")
    assert not said


def test_what_is_no_chat_model_is_refused_and_leaves_nothing(tiny):
    home = tiny[0]
    with pytest.raises(UsageError, match="safetensors"):
        local.set_up(home, str(home.root), print)
    shutil.copytree(home.root / "nli", home.root / "other")
    with pytest.raises(ModelError, match=r"other cannot be converted: .*supported"):
        local.set_up(home, str(home.root / "other"), print)
    assert not home.settings_file.exists()
    assert not [it for it in (home.root / "cache" / "digest").glob("other*") if it.is_dir()]


def test_the_nli_model_cuts_a_long_source_but_never_a_claim(tiny):
    probability = load_entailment("nli", tiny[0].root)
    assert probability(TEXT * 50, TEXT) > 0.99
    assert probability(TEXT, TEXT * 50) == 0
