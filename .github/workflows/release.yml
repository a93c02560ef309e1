name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          - {os: ubuntu-latest, target: x86_64-unknown-linux-musl}
          - {os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl}
          - {os: macos-latest, target: aarch64-apple-darwin}
          - {os: macos-latest, target: x86_64-apple-darwin}
          - {os: windows-latest, target: x86_64-pc-windows-msvc}
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      # musl links statically by default, and macOS has no static C library.
      - if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >> "$GITHUB_ENV"
      # Each runner can run its target's programs; the Arm Mac runs x86-64 through Rosetta.
      - name: Train the optimiser
        run: |
          rustup target add "$TARGET"
          rustup component add llvm-tools
          python scripts/train.py "$RUNNER_TEMP/capilint.profdata" --target "$TARGET"
          echo "RUSTFLAGS=${RUSTFLAGS:-} -Cprofile-use=$RUNNER_TEMP/capilint.profdata" >> "$GITHUB_ENV"
      - name: Build and pack
        run: |
          # The action finds its release by the version in Cargo.toml.
          grep -q "^version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          pipx install maturin
          .ci/pack dist dist "$TARGET"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          .ci/index_release.py dist "$GITHUB_SERVER_URL/$GH_REPO/releases/download/$GITHUB_REF_NAME" "$(git rev-parse HEAD)"
          gh release create "$GITHUB_REF_NAME" --generate-notes -- dist/*
