name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # In a container the job is root, so the test command can install the system programs it needs.
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: apt-get update && apt-get install --yes python3-dev python3-venv
      - run: rustup component add clippy rustfmt
      - run: cargo xtask test
