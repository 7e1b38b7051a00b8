# Copy to .github/workflows/, and replace OWNER with the account that holds your copy of factdesk.
name: factdesk
on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/factdesk@main
        with:
          paths: articles
