# Builds the catalog and publishes it on GitHub Pages.
# It fails until the source in the repository's Settings > Pages is "GitHub Actions". Set that once,
# and then run this workflow from the Actions tab.
name: Publish

on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:
  workflow_call:

env:
  PAPERSHELF_SOURCE: SOURCE_URL

permissions: {}

concurrency:
  group: publish-${{ github.ref }}

jobs:
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install
        run: python -m pip install "${PAPERSHELF_SOURCE:?fill it in at the top of this workflow}"
      - name: Review
        # Lists the papers that change, and fails on a warning that was not there before.
        run: papershelf review "origin/${GITHUB_BASE_REF:-main}" >> "${GITHUB_STEP_SUMMARY:-/dev/stdout}"
      - name: Build
        run: papershelf build
      - name: Check
        run: papershelf check --host github

  build:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          # The branch's newest commit, which an earlier job may have just pushed.
          ref: ${{ github.ref }}
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/configure-pages@v6
        id: pages
      - name: Install
        run: python -m pip install "${PAPERSHELF_SOURCE:?fill it in at the top of this workflow}"
      - name: Build
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: papershelf build --base-url "$BASE_URL"
      - name: Check
        run: papershelf check --host github
      - name: Commit the lock
        run: |
          git add papershelf.lock
          git diff --cached --quiet && exit
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git commit -m "Update papershelf.lock"
          git pull --rebase
          git push
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deployment
