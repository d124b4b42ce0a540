# Publishes the studio. In the repository's settings, the source of Pages must be GitHub Actions.
name: Studio

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Refuse engines or a script that are older than their sources
        run: node web/build.js --check
      - name: Write the studio
        run: |
          rustup update stable --no-self-update
          mkdir site
          cargo +stable run --locked -- studio -o site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
