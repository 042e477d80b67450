# Refreshes this Digest home and publishes it to GitHub Pages. Written by `digest deploy github`.
name: Digest

on:
  schedule:
    - cron: "17 */2 * * *"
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
  contents: write # the draft release that holds the state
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
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "@PYTHON@"
          cache: pip
          cache-dependency-path: deploy/constraints.txt
      - id: pages
        uses: actions/configure-pages@v5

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
          DIGEST_HEARTBEAT_URL: ${{ secrets.DIGEST_HEARTBEAT_URL }}
          ALLOW_UNPUBLISH: ${{ inputs.allow_unpublish }}
        run: |
          if [ "$ALLOW_UNPUBLISH" = true ]; then digest refresh --allow-unpublish; else digest refresh; fi

      # The site is published even if one of these fails; the run then fails all the same.
      - name: Weekly issue, model and search index
        env:
          DIGEST_BASE_URL: ${{ steps.pages.outputs.base_url }}
          DIGEST_WEBHOOK_URL: ${{ secrets.DIGEST_WEBHOOK_URL }}
          DIGEST_MODEL_API_KEY: ${{ secrets.DIGEST_MODEL_API_KEY }}
          APPROVE_ISSUE: ${{ inputs.approve_issue }}
        run: |
          digest tick model_summaries related_articles weekly_digest search_index
          if [ "$APPROVE_ISSUE" = true ]; then digest email approve; fi

      # Also after a refresh that failed or was held back, which may have stored posts that the feeds will drop.
      - name: Save the state
        id: save
        if: ${{ !cancelled() && steps.load.outcome == 'success' }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: bash deploy/github-state.sh save

      - id: upload
        if: ${{ !cancelled() && steps.refresh.outcome == 'success' && steps.save.outcome == 'success' }}
        uses: actions/upload-pages-artifact@v4
        with:
          path: data/site
      - id: deployment
        if: ${{ !cancelled() && steps.upload.outcome == 'success' }}
        uses: actions/deploy-pages@v4

      - name: Mail the issue, if one is due
        id: mail
        if: ${{ !cancelled() && steps.deployment.outcome == 'success' }}
        env:
          DIGEST_BASE_URL: ${{ steps.pages.outputs.base_url }}
          DIGEST_WEBHOOK_URL: ${{ secrets.DIGEST_WEBHOOK_URL }}
          DIGEST_SMTP_PASSWORD: ${{ secrets.DIGEST_SMTP_PASSWORD }}
          DIGEST_MAIL_API_KEY: ${{ secrets.DIGEST_MAIL_API_KEY }}
        run: digest tick send_email

      - name: Save who was mailed
        if: ${{ always() && steps.mail.outcome != 'skipped' }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: bash deploy/github-state.sh save-if-mailed
