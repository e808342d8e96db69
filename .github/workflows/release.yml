# Builds the packages of a tag, and attaches them to a draft of its release. It publishes to no registry.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      fail-fast: false
      matrix:
        # An older Linux, since the command needs a C library at least as new as the one that it was built with.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.95
      - name: Build, try and pack
        run: |
          name=federball-$(rustc --print host-tuple)
          cargo install --locked --no-track --path crates/federball-cli --root "$name"
          "$name/bin/federball" run newtons-cradle --frames 5 --out cradle.png
          cp README.md LICENSE-* "$name"
          tar -czf "$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v4
        with:
          name: command-${{ matrix.os }}
          path: federball-*.tar.gz
          if-no-files-found: error

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: "1.95"
          manylinux: "2_28"
          args: --release --locked --manifest-path crates/federball-py/Cargo.toml --out dist
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python -c "import federball; federball.World.open('newtons-cradle').step()"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl
          if-no-files-found: error

  npm:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup default 1.95 && rustup target add wasm32-unknown-unknown
      - run: npm ci && npm run build && npm pack
        working-directory: crates/federball-web
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: crates/federball-web/*.tgz
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [command, wheel, npm]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: packages
          merge-multiple: true
      - name: Check that the tag names the version
        run: ls packages/federball-"${GITHUB_REF_NAME#v}"-*.whl
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --repo "$GITHUB_REPOSITORY" packages/*
        env:
          GH_TOKEN: ${{ github.token }}
