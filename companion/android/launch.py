"""Opens the app on Android, where there is no command line."""

from pathlib import Path

from companion.android import camera as tablet
from companion.android import usb
from companion.android.activity import ACTIVITY
from companion.android.stream import MjpegStream
from companion.device.link import Link
from companion.live import Live
from companion.records.settings import Settings
from companion.ui import app
from companion.vision import camera


def main() -> None:
    # Beside the app's own folder, which an upgrade replaces.
    data_dir = Path(ACTIVITY.getFilesDir().getAbsolutePath()) / "data"
    settings = Settings.load(data_dir)
    camera.drivers = camera.Drivers(tablet.TabletCamera, MjpegStream, tablet.list_cameras)
    with Live(
        data_dir,
        port=Link(settings.port, opener=usb.UsbPort, lister=usb.list_picos),
        camera=settings.camera or camera.AUTO,
        decks=settings.decks,
        recording=settings.recording,
    ) as live:
        app.run(live, settings)
