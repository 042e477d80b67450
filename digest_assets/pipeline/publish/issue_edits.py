"""Stores the editor's changes to single issues. The files are read afresh, so deleting a line undoes it."""

from digest_assets.articles.editorial.issue_files import STORY_ACTIONS, read_issue_edits
from digest_assets.pipeline.articles.editorial import resolve
from digest_assets.pipeline.workspace import Report, Workspace


def store_issue_edits(workspace: Workspace) -> Report:
    store, edits = workspace.store, read_issue_edits(workspace.home.issue_edits)
    with store.transaction():
        entries = resolve(store, "issues", [edit.value for edit in edits if edit.action in STORY_ACTIONS])
        rows = [
            vars(edit)
            | {
                "file": str(edit.file.relative_to(workspace.home.root)),
                "position": position,
                "entry_id": entries.get(edit.value, {}).get("entry_id"),
            }
            for position, edit in enumerate(edits)
        ]
        store.replace("issue_edits", rows)
    return {"dagster/row_count": len(rows), "preview": rows[-5:]}
