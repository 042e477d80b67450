"""The job that has a model write. Every refresh loads this file, and only the job loads the writer."""

from collections.abc import Sequence

from digest_assets.articles.doc import TEXTS
from digest_assets.files import hold
from digest_assets.home import Home
from digest_assets.settings import load_settings
from digest_assets.steps import SlowStep
from digest_assets.workspace import Log, Report


def write_model_summaries(home: Home, log: Log, chosen: Sequence[str] = ()) -> Report:
    if not load_settings(home.settings_file).model.is_on:
        return {"note": "No model is configured, so the extracted summaries stay."}
    from digest_assets.articles.model.run import Run

    if chosen:
        return Run(home, log, chosen).finish()
    # Two jobs at once would pay for each answer twice.
    with hold(home.locks / "model.lock", on_wait=lambda: log("Waiting for another model job to finish")):
        return Run(home, log).finish()


MODEL_SUMMARIES = SlowStep(
    name="model_summaries",
    about="A language model's summaries, explainers and results, checked against the source, and its verdicts.",
    group="enrich",
    # Its queue also goes by the annotators' tables, which read its verdicts and so cannot be its parents.
    reads=(*TEXTS, "article_heads", "article_edits", "taxonomy"),
    writes=("model_results", "model_judgments", "model_explainers", "model_claims"),
    bookkeeping=("model_failures",),
    off=lambda settings: None if settings.model.is_on else "no model is configured (model.base_url or model.local)",
    run=write_model_summaries,
)
