"""The download's entry point: the usual command, made fit for a double click."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from companion.cli import main
from companion.errors import InputError


def show(reason: str) -> None:
    print(reason, file=sys.stderr)
    from companion.ui import app

    with suppress(InputError):  # There is no display either.
        app.need_display()
        app.refuse(reason[:1].upper() + reason[1:])


def add_to_menu() -> None:
    """On Linux a program's file has no icon. Its entry in the applications menu has."""
    program, icon = Path(sys.executable), Path(__file__).parent / "companion" / "ui" / "icon.png"
    if set(str(program)) & set('"`$%\\\n'):  # Each would need escaping twice over.
        return
    entry = platformdirs.user_data_path() / "applications" / "euchre-companion.desktop"
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_text(
            "[Desktop Entry]\nType=Application\nName=Euchre Companion\nCategories=Game;CardGame;\n"
            f'Exec="{program}"\nTryExec={program}\nIcon={icon}\nTerminal=false\nStartupWMClass={program.name}\n',
            encoding="utf-8",
        )


# With no console, Windows gives no standard streams.
for name in ("stdout", "stderr"):
    if getattr(sys, name) is None:
        setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
# Our libraries are not for the programs that we start, such as the file manager.
os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")

if sys.argv[1:]:
    sys.exit(main())
if sys.platform == "linux":
    add_to_menu()
sys.exit(main(complain=show))
