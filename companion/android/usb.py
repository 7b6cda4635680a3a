"""The Pico's serial port, through Android's USB host API."""

import errno

from usb4a import usb
from usbserial4a.cdcacmserial4a import CdcAcmSerial

from companion.device.ports import PATIENCE, PICO, PortError
from companion.device.status import LinkState, Status

_asked: set[str] = set()


def list_picos() -> list[str]:
    devices = usb.get_usb_device_list()
    names = [each.getDeviceName() for each in devices if (each.getVendorId(), each.getProductId()) == PICO]
    _asked.intersection_update(names)
    return sorted(names)


class UsbPort:
    in_waiting = 0
    """The library's own would wait for a read."""

    def __init__(self, name: str) -> None:
        self._name = name
        if (device := usb.get_usb_device(name)) is None:
            raise OSError(errno.ENOENT, "no such USB device", name)
        # Left to itself, the library would ask again at every try, and return a port that is not open.
        if not usb.has_usb_permission(device):
            if name not in _asked:
                _asked.add(name)
                usb.request_usb_permission(device)
            remedy = "Allow it when Android asks; plug the board in again to be asked again"
            raise PortError(Status(LinkState.DENIED, "The app may not use the lights", remedy, name))
        self._serial = CdcAcmSerial(name, 115_200, timeout=PATIENCE, write_timeout=PATIENCE)

    def read(self, size: int, /) -> bytes:
        data: bytes = self._serial.read(size)
        if not data and usb.get_usb_device(self._name) is None:  # To the library, an unplug is silence.
            raise OSError(errno.ENODEV, "it was unplugged", self._name)
        return data

    def write(self, data: bytes, /) -> None:
        self._serial.write(data)

    def close(self) -> None:
        self._serial.close()
