name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      # The workspace's rust-version, so that a new lint in a later Rust breaks nothing here.
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
      - run: cargo +1.95 xtask ci

  wasm:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown
      - run: >-
          cargo +1.95 build --target wasm32-unknown-unknown --workspace --lib --examples
          --exclude oddsmith --exclude oddsmith-tests --exclude xtask
