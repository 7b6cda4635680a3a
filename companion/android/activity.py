"""The running app. Only the main thread can find the app's own Java classes, so it is looked up on import."""

from typing import Any

from jnius import autoclass, cast

ACTIVITY = autoclass("org.kivy.android.PythonActivity").mActivity

_String = autoclass("java.lang.String")


def chars(text: str) -> Any:
    """Text for a Java method that takes a CharSequence. pyjnius could send a str to another of its name."""
    return cast("java.lang.CharSequence", _String(text))
