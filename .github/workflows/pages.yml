# Publishes the web edition. To switch it on, see "Publishing it" in docs/web-edition.md.
name: Publish the web edition

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    # A repository that does not use Pages gets no failed run with every push.
    if: github.event_name == 'workflow_dispatch' || github.event.repository.has_pages
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v7 # npm fetches the Python that readers' browsers run
        with:
          node-version: "24"
      - name: Build
        run: |
          python -m pip install -c requirements-dev.txt -e ".[site]"
          svmcore site "$RUNNER_TEMP/book" --repository "$GITHUB_REPOSITORY/tree/$GITHUB_REF_NAME"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/book
      - id: deployment
        uses: actions/deploy-pages@v5
