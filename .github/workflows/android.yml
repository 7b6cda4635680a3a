name: Android

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-24.04
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Keep the SDK, the NDK and the signing key
        uses: actions/cache@v4
        with:
          path: |
            ~/.buildozer
            ~/.android/debug.keystore
          key: buildozer-1.6.0
      - name: Install the build tools
        run: |
          sudo apt-get update
          sudo apt-get install -y autoconf automake autopoint cmake gettext libffi-dev libltdl-dev libssl-dev libtool pkg-config zip zlib1g-dev
          python -m venv ~/venv
          ~/venv/bin/pip install buildozer==1.6.0 setuptools
      - name: Build
        run: |
          . ~/venv/bin/activate
          buildozer android debug
      - uses: actions/upload-artifact@v4
        with:
          name: euchre-companion-apk
          path: bin/*.apk
          if-no-files-found: error
