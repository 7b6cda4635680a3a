name: Android

on:
  workflow_dispatch:
  workflow_call:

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
      # Android takes an upgrade only from the same key, so no APK is made without it.
      - name: Unpack the signing key
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE }}
        run: |
          [ -n "$KEYSTORE" ] || { echo "::error::The secret ANDROID_KEYSTORE is not set. See docs/tablets.md."; exit 1; }
          base64 -d <<<"$KEYSTORE" >"$RUNNER_TEMP/release.keystore"
      - name: Keep the SDK and the NDK
        uses: actions/cache@v4
        with:
          path: ~/.buildozer
          key: buildozer-1.6.0
      - name: Install the build tools
        run: |
          sudo apt-get update
          sudo apt-get install -y autoconf automake autopoint cmake gettext libffi-dev libltdl-dev libssl-dev libtool pkg-config zip zlib1g-dev
          python -m venv ~/venv
          ~/venv/bin/pip install buildozer==1.6.0 setuptools
      - name: Write the notices
        run: |
          python -m venv ~/stage
          ~/stage/bin/pip install buildozer==1.6.0 python-for-android==2026.5.9
          ~/stage/bin/python .ci/android/stage.py "$RUNNER_TEMP/stage"
          cp "$RUNNER_TEMP/stage/app/companion/NOTICES.txt" companion/
      - name: Build
        env:
          P4A_RELEASE_KEYSTORE: ${{ runner.temp }}/release.keystore
          P4A_RELEASE_KEYALIAS: euchre
          P4A_RELEASE_KEYSTORE_PASSWD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
          P4A_RELEASE_KEYALIAS_PASSWD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
        run: |
          . ~/venv/bin/activate
          buildozer android release
      - uses: actions/upload-artifact@v4
        with:
          name: download-android
          path: bin/*-release.apk
          if-no-files-found: error
