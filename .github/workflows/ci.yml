name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - name: Lint, check the shaders, and run `cargo xtask test`
        run: .ci/run
      - name: Build and start the release
        run: |
          cargo run --release -- run orbit --for 1h
          cargo run --release -- shot orbit -o target/orbit.png
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: periapse-${{ matrix.os }}
          path: target/dist/periapse-*
