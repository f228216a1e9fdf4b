# Publishes this repository's catalog, with the manual as pages of it.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency:
  group: publish

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/configure-pages@v6
        id: pages
      - name: Install
        run: python -m pip install .
      - name: Fetch the abstracts
        # They are their authors' text, so they are shown but never committed.
        timeout-minutes: 20
        continue-on-error: true
        run: papershelf add --missing
      - name: Build
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: papershelf build --base-url "$BASE_URL"
      - name: Check
        run: papershelf check --host github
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
