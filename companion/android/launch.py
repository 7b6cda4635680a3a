"""Opens the app on Android, where there is no command line."""

import logging
import re
import tempfile
from pathlib import Path

from companion.android import camera as tablet
from companion.android import documents, keyboard, network, speech, usb
from companion.android.activity import ACTIVITY
from companion.device.link import Link
from companion.errors import InputError
from companion.live import LiveTable
from companion.records.settings import Settings
from companion.ui import app, sharing, system_keyboard, voice
from companion.ui.upgrading import upgrade
from companion.vision.sources import camera
from companion.web import network as phone_network


def main() -> None:
    try:
        live, settings = _open()
    except Exception as error:  # Android would close the app without a word.
        logging.exception("The app could not open")
        app.refuse(_reason(error))
        return
    with live:
        app.run(live, settings)


def _reason(error: Exception) -> str:
    if not isinstance(error, InputError):
        return f"{type(error).__name__}: {error}"
    reason = re.sub(r"^\S*[/\\]\S+: ", "", str(error))  # Nobody can reach a file in the app's private folder.
    return f"{reason[:1].upper()}{reason[1:]}."


def _open() -> tuple[LiveTable, Settings]:
    # Beside the app's own folder, which an upgrade replaces.
    data_dir = Path(ACTIVITY.getFilesDir().getAbsolutePath()) / "data"
    settings = Settings.load(data_dir)
    camera.drivers = camera.Drivers(tablet.TabletCamera, tablet.list_cameras)
    phone_network.interfaces = network.interfaces
    sharing.system = documents.SYSTEM
    system_keyboard.ask, voice.speaker = keyboard.ask, speech.speaker
    tempfile.tempdir = ACTIVITY.getCacheDir().getAbsolutePath()  # There is no /tmp.
    upgrade(data_dir)
    link = Link(settings.port, opener=usb.UsbPort, lister=usb.list_picos)
    try:
        live = LiveTable(
            data_dir,
            port=link,
            camera=settings.camera or camera.AUTO,
            decks=settings.decks,
            recording=settings.recording,
        )
    except Exception:
        link.close()  # or it would ask for the board over the message
        raise
    return live, settings
