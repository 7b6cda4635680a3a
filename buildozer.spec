# Builds the Android app: `buildozer android release`. See docs/tablets.md.

[app]
title = Euchre Companion
package.name = euchrecompanion
package.domain = org.euchrecompanion
version.regex = __version__ = "(.*)"
version.filename = %(source.dir)s/companion/__init__.py

source.dir = .
source.include_exts = py,npz,onnx,otf,png,html,js,css,txt
source.exclude_dirs = bin,build,dist,docs,models/work,tests,venv
source.exclude_patterns = models/*.py
icon.filename = %(source.dir)s/companion/ui/icon.png
presplash.filename = %(icon.filename)s
android.presplash_color = #0A3324

# Name every library, and all that it needs. Kivy's recipe brings requests, and with it the last two. Newer
# releases of the pinned ones are compiled, and the build would pack them as made for the builder. It knows a
# name only with underscores.
requirements = python3,kivy,pyjnius,numpy,opencv,pillow,sqlite3,pyserial,usb4a,platformdirs,imagesize,ecdsa,fpdf2,fonttools==4.58.5,h11,cattrs,attrs,typing_extensions,arabic_reshaper,defusedxml,openpyxl,et_xmlfile,python_dateutil,six,tzdata,ftfy,wcwidth==0.2.14,python_bidi==0.4.2,charset_normalizer==2.1.1,chardet==5.2.0

orientation = landscape,portrait,landscape-reverse,portrait-reverse
fullscreen = 1

android.api = 34
android.minapi = 24
android.archs = arm64-v8a
android.accept_sdk_license = True
# INTERNET is only for a phone or a camera on the same network.
android.permissions = CAMERA,INTERNET,WAKE_LOCK
android.wakelock = True
# Games stay on the tablet.
android.allow_backup = False
# pyserial imports it, and the build's list of what to leave out names it.
android.whitelist = lib-dynload/termios.so
android.release_artifact = apk

# The share sheet's FileProvider.
android.enable_androidx = True
android.gradle_dependencies = androidx.core:core:1.6.0
android.res_xml = .ci/android/shared_files.xml
p4a.hook = .ci/android/hook.py

p4a.branch = v2026.05.09

[buildozer]
log_level = 2
