"""Android's own text box, with its keyboard, cursor, dictation and every script."""

from collections.abc import Callable
from typing import Any, ClassVar

from android.runnable import run_on_ui_thread
from jnius import PythonJavaClass, autoclass, cast, java_method

from companion.android.activity import ACTIVITY, chars

_Builder = autoclass("android.app.AlertDialog$Builder")
_EditText = autoclass("android.widget.EditText")
_InputType = autoclass("android.text.InputType")
_LengthFilter = autoclass("android.text.InputFilter$LengthFilter")
_Window = autoclass("android.view.WindowManager$LayoutParams")

_TEXT_SIZE = 26.0


class _Listener(PythonJavaClass):  # type: ignore[misc]
    """Hears of Done, of the keyboard's own Enter, and of the box's closing in any way."""

    __javainterfaces__: ClassVar = [
        "android/content/DialogInterface$OnClickListener",
        "android/content/DialogInterface$OnDismissListener",
        "android/widget/TextView$OnEditorActionListener",
    ]

    def __init__(self) -> None:
        super().__init__()
        self.field: Any = None
        self.box: Any = None
        self.typed: str | None = None
        self.done: Callable[[str | None], object] | None = None

    @java_method("(Landroid/content/DialogInterface;I)V", name="onClick")  # type: ignore[untyped-decorator]
    def accept(self, *_: object) -> None:
        self.typed = self.field.getText().toString()

    @java_method("(Landroid/widget/TextView;ILandroid/view/KeyEvent;)Z", name="onEditorAction")  # type: ignore[untyped-decorator]
    def enter(self, *_: object) -> bool:
        self.accept()
        self.box.dismiss()
        return True

    @java_method("(Landroid/content/DialogInterface;)V", name="onDismiss")  # type: ignore[untyped-decorator]
    def close(self, _: object) -> None:
        from kivy.clock import Clock  # Kivy may not be imported before the app has set it up.

        done, typed, self.done = self.done, self.typed, None
        if done:
            Clock.schedule_once(lambda _: done(typed))


_listener = _Listener()
"""Java does not keep a Python object alive, so this one lasts as long as the app."""


def ask(title: str, text: str, longest: int, names: bool, done: Callable[[str | None], object]) -> None:
    if not _listener.done:  # A second tap may land before the first box is up.
        _listener.done, _listener.typed = done, None
        _show(title, text, longest, names)


@run_on_ui_thread  # type: ignore[untyped-decorator]
def _show(title: str, text: str, longest: int, names: bool) -> None:
    kind = _InputType.TYPE_TEXT_FLAG_CAP_WORDS if names else _InputType.TYPE_TEXT_VARIATION_URI
    _listener.field = field = _EditText(ACTIVITY)
    field.setInputType(_InputType.TYPE_CLASS_TEXT | kind)
    field.setFilters([_LengthFilter(longest)])
    field.setTextSize(_TEXT_SIZE)
    field.append(chars(text))
    field.setOnEditorActionListener(_listener)
    builder = _Builder(ACTIVITY)
    builder.setTitle(chars(title))
    builder.setView(cast("android.view.View", field))
    builder.setPositiveButton(chars("Done"), _listener)
    builder.setNegativeButton(chars("Cancel"), None)
    builder.setOnDismissListener(_listener)
    _listener.box = box = builder.create()
    box.getWindow().setSoftInputMode(_Window.SOFT_INPUT_STATE_ALWAYS_VISIBLE)
    box.show()
    field.requestFocus()
