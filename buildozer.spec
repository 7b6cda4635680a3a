# Builds the Android app: `buildozer android debug`. See docs/tablets.md.

[app]
title = Euchre Companion
package.name = euchrecompanion
package.domain = org.euchrecompanion
version.regex = __version__ = "(.*)"
version.filename = %(source.dir)s/companion/__init__.py

source.dir = .
source.include_exts = py,npz,onnx,otf,png
source.exclude_dirs = bin,build,dist,docs,models/work,tests,venv

requirements = python3,kivy,pyjnius,numpy,opencv,sqlite3,pyserial,usb4a,usbserial4a,platformdirs,imagesize,ecdsa,ifaddr,cattrs,attrs,typing_extensions

orientation = landscape,portrait,landscape-reverse,portrait-reverse
fullscreen = 1

android.api = 34
android.minapi = 24
android.archs = arm64-v8a
android.accept_sdk_license = True
# INTERNET is only for a phone's camera stream.
android.permissions = CAMERA,INTERNET,WAKE_LOCK
android.wakelock = True
# Games stay on the tablet.
android.allow_backup = False
# pyserial imports it, and the default build leaves it out.
android.whitelist = lib-dynload/termios.so

p4a.branch = v2026.05.09

[buildozer]
log_level = 2
