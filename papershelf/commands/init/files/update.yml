# Every day, fetches the feeds listed in papershelf.toml, commits what is new and publishes.
name: Update

on:
  schedule:
    - cron: "23 5 * * *"
  workflow_dispatch:

env:
  PAPERSHELF_SOURCE: SOURCE_URL

permissions: {}

concurrency:
  group: update

jobs:
  add:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    outputs:
      feeds: ${{ steps.feeds.outcome }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install
        run: python -m pip install "${PAPERSHELF_SOURCE:?fill it in at the top of this workflow}"
      - name: Fetch
        # What did arrive is kept, and the next run catches up.
        run: papershelf add || echo "::warning::Not every feed could be fetched"
      - name: Build
        run: papershelf build
      - name: Commit the papers and the lock
        run: |
          mkdir -p content
          git add content papershelf.lock
          git diff --cached --quiet && exit
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git commit -m "Add papers from the feeds"
          git pull --rebase
          git push
      - name: Check the feeds
        id: feeds
        continue-on-error: true
        run: papershelf check --feeds

  publish:
    needs: add
    runs-on: ubuntu-latest
    permissions:
      actions: write
    steps:
      - name: Publish
        # A workflow's own push starts no run. Pages may ignore a second deployment of one commit,
        # so the site is deployed by a new run, which has the new commit.
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh workflow run publish.yml --repo "$GITHUB_REPOSITORY" --ref "$GITHUB_REF_NAME"
      - name: Fail if a feed has been failing for days
        if: needs.add.outputs.feeds == 'failure'
        run: |
          echo "::error::A feed keeps failing: see the steps Fetch and Check the feeds"
          exit 1
