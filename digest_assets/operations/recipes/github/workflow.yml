# Refreshes this Digest home and publishes it to GitHub Pages. Written by `digest deploy github`.
name: Digest

on:
  schedule:
    - cron: "40 */2 * * *"
  push:
    branches: [main, master]
  workflow_dispatch:
    inputs:
      start_empty:
        description: First run only. Start with no articles if no state is saved
        type: boolean
        default: false
      allow_unpublish:
        description: Publish even if most of the site goes
        type: boolean
        default: false
      approve_issue:
        description: Approve last week's issue for mailing
        type: boolean
        default: false

permissions:
  actions: write # keeps the schedule on, and starts another run
  contents: write # the draft release that holds the state, and empty commits
  pages: write
  id-token: write

# One run at a time, never cut short, since each goes on from the state of the one before.
concurrency:
  group: digest
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.ref }} # the branch as it is now, so that a re-run does not undo later edits
          persist-credentials: false
      - name: Keep the schedule on
        continue-on-error: true
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: bash deploy/github-site.sh stay-active

      - uses: actions/setup-python@v6
        with:
          python-version: "@PYTHON@"
          cache: pip
          cache-dependency-path: deploy/constraints.txt
      - id: pages
        uses: actions/configure-pages@v6

      - name: Install Digest
        working-directory: deploy
        run: python -m pip install --quiet --requirement requirements.txt

      - name: Load the state
        id: load
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          START_EMPTY: ${{ inputs.start_empty }}
        run: bash deploy/github-state.sh load

      - name: Refresh
        id: refresh
        env:
          DIGEST_BASE_URL: ${{ steps.pages.outputs.base_url }}
          DIGEST_WEBHOOK_URL: ${{ secrets.DIGEST_WEBHOOK_URL }}
          DIGEST_PRIVATE_SOURCES: ${{ secrets.DIGEST_PRIVATE_SOURCES }}
          ALLOW_UNPUBLISH: ${{ inputs.allow_unpublish }}
        run: |
          if [ -n "$DIGEST_PRIVATE_SOURCES" ]; then
            printf '%s\n' "$DIGEST_PRIVATE_SOURCES" >"$RUNNER_TEMP/private-sources.csv"
            digest sources import "$RUNNER_TEMP/private-sources.csv" >/dev/null
          fi
          if [ "$ALLOW_UNPUBLISH" = true ]; then digest refresh --allow-unpublish; else digest refresh; fi

      - name: See what is due at this hour
        id: due
        env:
          APPROVE_ISSUE: ${{ inputs.approve_issue }}
        run: bash deploy/github-site.sh what-is-due

      - name: See which models run here
        id: models
        run: bash deploy/github-site.sh which-models
      - name: Keep the models between runs
        if: ${{ success() && steps.models.outputs.any == 'true' }}
        uses: actions/cache@v5
        with:
          path: ~/.cache/huggingface
          key: models-${{ steps.models.outputs.key }}

      # The site is published even if one of these fails; the run then fails all the same.
      - name: Weekly issue and models
        env:
          DIGEST_BASE_URL: ${{ steps.pages.outputs.base_url }}
          DIGEST_WEBHOOK_URL: ${{ secrets.DIGEST_WEBHOOK_URL }}
          DIGEST_MODEL_API_KEY: ${{ secrets.DIGEST_MODEL_API_KEY }}
          APPROVE_ISSUE: ${{ inputs.approve_issue }}
          ISSUE_IS_DUE: ${{ steps.due.outputs.issue }}
          IS_HOSTED: ${{ steps.models.outputs.hosted }}
        run: |
          if [ -n "$IS_HOSTED$ISSUE_IS_DUE" ]; then
            digest tick ${IS_HOSTED:+model_summaries} ${ISSUE_IS_DUE:+weekly_digest}
          fi
          if [ "$APPROVE_ISSUE" = true ]; then digest email approve; fi

      # Also after a refresh that failed or was held back, which may have stored posts that the feeds will drop.
      - name: Save the state
        id: save
        if: ${{ !cancelled() && steps.load.outcome == 'success' }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: bash deploy/github-state.sh save

      - name: Mark the site with this run's name
        id: mark
        if: ${{ !cancelled() && steps.refresh.outcome == 'success' && steps.save.outcome == 'success' }}
        run: bash deploy/github-site.sh mark
      - id: upload
        if: ${{ !cancelled() && steps.mark.outcome == 'success' }}
        uses: actions/upload-pages-artifact@v5
        with:
          name: site-${{ github.run_attempt }} # a re-run cannot use a name again
          path: data/site
      - id: deployment
        if: ${{ !cancelled() && steps.upload.outcome == 'success' }}
        uses: actions/deploy-pages@v5
        with:
          artifact_name: site-${{ github.run_attempt }}

      - name: Check the live site
        id: live
        if: ${{ !cancelled() && steps.deployment.outcome == 'success' }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          PAGE_URL: ${{ steps.deployment.outputs.page_url }}
        run: bash deploy/github-site.sh check-live

      - name: Mail the issue, if one is due
        id: mail
        if: ${{ !cancelled() && steps.live.outputs.is_live == 'true' && steps.due.outputs.mail == 'true' }}
        env:
          DIGEST_BASE_URL: ${{ steps.pages.outputs.base_url }}
          DIGEST_WEBHOOK_URL: ${{ secrets.DIGEST_WEBHOOK_URL }}
          DIGEST_SMTP_PASSWORD: ${{ secrets.DIGEST_SMTP_PASSWORD }}
          DIGEST_MAIL_API_KEY: ${{ secrets.DIGEST_MAIL_API_KEY }}
        run: digest tick send_email

      - name: Save who was mailed
        id: ledger
        if: ${{ always() && steps.mail.outcome != 'skipped' }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: bash deploy/github-state.sh save-if-mailed

      - name: Heartbeat
        if: ${{ !cancelled() && steps.live.outputs.is_live == 'true' && steps.ledger.outcome != 'failure' }}
        continue-on-error: true
        env:
          ADDRESS: ${{ secrets.DIGEST_HEARTBEAT_URL }}
        run: if [ -n "$ADDRESS" ]; then curl --silent --fail --location --retry 2 --max-time 10 "$ADDRESS" >/dev/null; fi

      # After `digest model local`. It is slow, so the site does not wait for it, and the next run publishes its work.
      - name: Write with the local model
        id: local
        if: ${{ !cancelled() && steps.save.outcome == 'success' && steps.models.outputs.local == 'true' }}
        env:
          DIGEST_BASE_URL: ${{ steps.pages.outputs.base_url }}
          DIGEST_WEBHOOK_URL: ${{ secrets.DIGEST_WEBHOOK_URL }}
        run: digest tick model_summaries
      - name: Save what it wrote
        id: written
        if: ${{ always() && steps.local.outcome != 'skipped' }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: bash deploy/github-state.sh save

      # For an edit that the pre-commit hook did not see, such as one made on GitHub's own pages.
      - name: Look for committed secrets
        id: secrets
        if: ${{ !cancelled() && steps.load.outcome != 'skipped' }}
        run: digest deploy check
