"""The Android app's entry point. Buildozer wants it here, under this name."""

from companion.android.launch import main

main()
