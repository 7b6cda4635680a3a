name: Release

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The download runs only where the C library is as new as the builder's, so that is Debian 12's.
          - { os: ubuntu-24.04, container: "python:3.11-bookworm" }
          - { os: windows-2025 }
          - { os: macos-15 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        if: ${{ !matrix.container }}
        with:
          python-version: "3.11"
      - run: python -m pip install ".[download]"
      - run: python .ci/download/build.py dist
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  android:
    uses: ./.github/workflows/android.yml
    secrets: inherit

  publish:
    needs: [desktop, android]
    # A download that fails does not hold back the others: the release is only a draft.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          path: downloads
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" downloads/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
