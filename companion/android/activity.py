"""The running app. Only the main thread can find the app's own Java classes, so it is looked up on import."""

from jnius import autoclass

ACTIVITY = autoclass("org.kivy.android.PythonActivity").mActivity
