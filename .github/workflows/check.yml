name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:bookworm # its Chromium and Firefox are plain packages, where Ubuntu has snaps
    timeout-minutes: 60
    steps:
      - name: Install what ./check cannot install itself
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git python3-venv
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: git config --global --add safe.directory '*'
      - run: ./check --cov --all-pages
