# Builds all that a release consists of, and keeps it as the run's artifacts. It publishes nothing.
name: Build a release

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
  native:
    name: The program and the wheel for ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs a C library no older than the one that it was built with.
          - { name: linux-x86_64, runner: ubuntu-22.04 }
          - { name: linux-aarch64, runner: ubuntu-22.04-arm }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: macos-aarch64, runner: macos-15 }
          - { name: windows-x86_64, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup update --no-self-update stable
      - name: Build the program, and try it
        run: |
          cargo install --locked --no-track --path cli --root installed
          installed/bin/flipwise solve lights_out on | grep "15 moves"
      # An archive keeps the permission to run it, which an artifact would lose.
      - name: Pack the program with its manual
        env:
          NAME: flipwise-${{ matrix.name }}
        run: |
          mkdir dist "$NAME"
          cp -r installed/bin/* README.md docs "$NAME"
          python -c 'import os, shutil; name = os.environ["NAME"]; shutil.make_archive(f"dist/{name}", "zip" if os.name == "nt" else "gztar", base_dir=name)'
      - uses: PyO3/maturin-action@v1
        with:
          args: --out dist
          manylinux: "2_28"
          rust-toolchain: stable
      - name: Try the wheel
        run: |
          python -m pip install --no-index --find-links dist --only-binary :all: flipwise
          python -c 'import flipwise; assert flipwise.Puzzle("lights_out").solve("on").length == 15'
          flipwise --version
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist
          if-no-files-found: error

  web:
    name: The page and the npm package
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update --no-self-update stable
      - run: make web npm
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist
          if-no-files-found: error
