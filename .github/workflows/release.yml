# Builds wheels, an sdist and binaries on a tag, and attaches them to a draft release.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Build the binary
        run: |
          mkdir dist
          install=(install --locked --path crates/cli --target "$TARGET" --target-dir build)
          static="-C target-feature=+crt-static"
          if [ "$RUNNER_OS" = Windows ]; then export RUSTFLAGS=$static; fi
          if [ "$RUNNER_OS" = Linux ]; then
            # A binary needs the C library that it was linked with, or a later one. The wheels' container has glibc 2.17.
            rust=$(rustc --print sysroot)
            docker run --rm --user "$(id -u):$(id -g)" --volume "$rust:$rust:ro" --volume "$PWD:/symlife" --workdir /symlife \
              --env "RUSTC=$rust/bin/rustc" --env CARGO_HOME=/tmp/cargo "quay.io/pypa/manylinux2014_$(uname -m)" \
              "$rust/bin/cargo" "${install[@]}" --features gpu --root installed
            # A static binary needs none, but cannot load a GPU's driver.
            RUSTFLAGS=$static cargo "${install[@]}" --root static
            cp static/bin/symlife installed/bin/symlife-static
          else
            cargo "${install[@]}" --features gpu --root installed
          fi
          installed/bin/symlife evolve --out by-binary --generations 2 --rng-seed 1
          cp README.md LICENSE-APACHE LICENSE-MIT installed/bin
          if [ "$RUNNER_OS" = Windows ]; then
            (cd installed/bin && 7z a "../../dist/symlife-$TARGET.zip" .)
          else
            tar -czf "dist/symlife-$TARGET.tar.gz" -C installed/bin .
          fi

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --features gpu --out dist

      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          symlife evolve --out by-wheel --generations 2 --rng-seed 1
          cmp by-wheel/births.csv by-binary/births.csv

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [build, sdist]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
