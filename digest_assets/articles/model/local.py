"""An open model on this machine's CPU: fetched and converted once, and served for the length of a job."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import IO

import tomlkit

from digest_assets.articles.model.entailment import load_entailment
from digest_assets.errors import ModelError, UsageError
from digest_assets.extras import missing_extra
from digest_assets.files import hold, remove, write_atomically
from digest_assets.home import Home
from digest_assets.settings import ModelSettings, load_settings
from digest_assets.text.slugs import short_hash
from digest_assets.text.typed_files import read_typed
from digest_assets.workspace import Log

DEFAULT_MODEL = "HuggingFaceTB/SmolLM3-3B"
# What a small model needs, where the operator has not chosen otherwise.
_SMALL_MODEL_SETTINGS = {
    "entailment_model": "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    "summary_only": True,
    "max_input_words": 1000,
}
_PACKAGES = ("onnxruntime_genai", "onnx_ir", "llguidance", "transformers", "torch")
_CONVERTED_MARK = "genai_config.json"
_PUBLISHED_FILES = ["*.safetensors", "*.json", "*.jinja", "*.txt", "tokenizer.model"]
# Change it with local_build.py, and every model is converted anew.
_FORMAT = 1
_NICENESS = 10


def _settings_with(home: Home, model: str) -> str:
    """digest.toml as it is to be with this model. Its comments stay."""
    settings = load_settings(home.settings_file).model
    if settings.base_url:
        raise UsageError(f"{home.settings_file}: model.base_url names another model; take that line out first")
    document = tomlkit.parse(read_typed(home.settings_file) if home.settings_file.exists() else "")
    section = document.setdefault("model", tomlkit.table())
    section["local"] = model
    for name, value in _SMALL_MODEL_SETTINGS.items():
        if section.get(name, "") == "":
            section[name] = value
    return tomlkit.dumps(document)


def set_up(home: Home, model: str | None, log: Log) -> None:
    """Fetches and tries both models, and only then changes digest.toml."""
    settings = load_settings(home.settings_file).model
    if model and (folder := Path(model).expanduser().resolve()).is_dir():
        model = str(folder.relative_to(home.root) if folder.is_relative_to(home.root) else folder)
    model = model or settings.local or DEFAULT_MODEL
    _settings_with(home, model)  # a refusal comes before the download
    with serve(replace(settings, local=model), home, log):
        pass
    checker = settings.entailment_model or str(_SMALL_MODEL_SETTINGS["entailment_model"])
    log(f"Loading {checker}, which checks each sentence")
    load_entailment(checker, home.root)
    write_atomically(home.settings_file, _settings_with(home, model).encode())


@contextmanager
def serve(settings: ModelSettings, home: Home, log: Log) -> Iterator[str]:
    """Gives the address of a chat endpoint on loopback."""
    if missing := [name for name in _PACKAGES if not find_spec(name)]:
        raise missing_extra("local", "A local model", ImportError(f"no module named {missing[0]}"))
    folder = _converted(settings.local, home, log)
    with _process("local_server", folder) as (server, output):
        assert server.stdout
        if not (address := server.stdout.readline().strip()):
            raise ModelError(f"the local model in {folder} did not start: {_last_words(server, output)}")
        try:
            yield address
        except ModelError:
            with suppress(subprocess.TimeoutExpired):  # it still runs, so the fault is another
                server.wait(1)
                raise ModelError(f"the local model stopped: {_last_words(server, output)}") from None
            raise


def _converted(model: str, home: Home, log: Log) -> Path:
    """Kept in the model hub's cache, so that homes share it, and backups and repositories do not hold it."""
    from huggingface_hub import constants

    source = home.root / Path(model).expanduser()
    if (source / _CONVERTED_MARK).is_file():
        return source
    weights = [(file.name, file.stat().st_size, file.stat().st_mtime) for file in sorted(source.glob("*.safetensors"))]
    if source.exists() and not weights:
        raise UsageError(f"model.local: {source} is not a folder with a model's .safetensors files")
    folder = Path(constants.HF_HOME) / "digest" / f"{source.name}-{short_hash(model, weights, _FORMAT)}"
    if folder.is_dir():
        return folder
    download, draft, lock = (Path(f"{folder}.{suffix}") for suffix in ("download", "part", "lock"))
    with hold(lock, on_wait=lambda: log(f"Waiting for another process to fetch {model}")):
        if folder.is_dir():
            return folder
        if not weights:
            log(f"Downloading {model}")
            source = _download(model, download)
        log(f"Converting {model} to 4 bits, into {folder}")
        remove(draft)
        with _process("local_build", source, draft) as (builder, output):
            assert builder.stdout
            builder.stdout.read()
            if builder.wait():
                remove(draft)
                raise ModelError(f"{model} cannot be converted: {_last_words(builder, output)}")
        draft.rename(folder)
        remove(download)
    return folder


def _download(model: str, folder: Path) -> Path:
    """One that was cut short goes on where it stopped."""
    from huggingface_hub import model_info, snapshot_download

    try:
        if not any(file.rfilename.endswith(".safetensors") for file in model_info(model).siblings):
            raise UsageError("it has no .safetensors files; name the makers' own repository")
        return Path(snapshot_download(model, local_dir=folder, allow_patterns=_PUBLISHED_FILES))
    except Exception as error:  # the hub's client and its HTTP library share no narrower class
        cause = " ".join(str(error).split())[:300]
        raise ModelError(f"{model} is not a folder, and cannot be fetched from the model hub: {cause}") from None


@contextmanager
def _process(module: str, *arguments: Path) -> Iterator[tuple["subprocess.Popen[str]", IO[bytes]]]:
    """At a low priority, so that a refresh gets the processor first. All its memory is freed when it ends."""
    # ONNX Runtime reports its use to its makers unless told not to.
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    command = [sys.executable, "-P", "-m", f"{__package__}.{module}", *map(str, arguments)]
    with (
        tempfile.TemporaryFile() as output,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=output, env=environment, text=True
        ) as process,
    ):
        try:
            os.setpriority(os.PRIO_PROCESS, process.pid, max(os.nice(0), _NICENESS))
            yield process, output
        finally:
            process.kill()


def _last_words(process: "subprocess.Popen[str]", output: IO[bytes]) -> str:
    if (status := process.wait()) < 0:
        return f"it was ended by signal {-status}, as happens when memory runs out"
    output.seek(0)
    return output.read().decode(errors="replace").strip().rpartition("\n")[2][:400]
