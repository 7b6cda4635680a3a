"""The Pico's serial port, through Android's USB host API.

usb4a and usbserial4a are not used. The first asks for permission in a way that Android 12 refuses. The second
spins while it reads, and raises RTS in place of DTR, without which the Pico takes the port for closed.
"""

import errno
import struct
from typing import Any

from jnius import autoclass

from companion.android.activity import ACTIVITY
from companion.device.ports import PATIENCE, PICO, PortError
from companion.device.status import State, Status

_Intent = autoclass("android.content.Intent")
_PendingIntent = autoclass("android.app.PendingIntent")
_MANAGER = ACTIVITY.getSystemService("usb")

# From the USB standard for communication devices.
_CONTROL_CLASS, _DATA_CLASS, _IN = 2, 10, 0x80
_TO_INTERFACE, _SET_LINE_CODING, _SET_LINE_STATE, _DTR_AND_RTS = 0x21, 0x20, 0x22, 3
_LINE_CODING = struct.pack("<IBBB", 115_200, 0, 0, 8)
_WAIT = round(PATIENCE * 1000)

_asked: set[str] = set()


def list_picos() -> list[str]:
    names = [name for name, each in _devices().items() if (each.getVendorId(), each.getProductId()) == PICO]
    _asked.intersection_update(names)
    return sorted(names)


class UsbPort:
    in_waiting = 0

    def __init__(self, name: str) -> None:
        self._name = name
        if (device := _devices().get(name)) is None:
            raise OSError(errno.ENOENT, "no such USB device", name)
        if not _MANAGER.hasPermission(device):
            _ask(name, device)
            remedy = "Allow it when Android asks; plug the board in again to be asked again"
            raise PortError(Status(State.DENIED, "The app may not use the lights", remedy, name))
        interfaces = map(device.getInterface, range(device.getInterfaceCount()))
        by_class = {interface.getInterfaceClass(): interface for interface in interfaces}
        if _CONTROL_CLASS not in by_class or _DATA_CLASS not in by_class:
            raise PortError(Status.of(State.BAD_PORT, name))
        control, data = by_class[_CONTROL_CLASS], by_class[_DATA_CLASS]
        ends = {end.getDirection(): end for end in map(data.getEndpoint, range(data.getEndpointCount()))}
        self._in, self._out = ends[_IN], ends[0]
        self._connection = _MANAGER.openDevice(device)
        if self._connection is None:
            raise OSError(errno.EBUSY, "it cannot be opened", name)
        requests = ((_SET_LINE_CODING, 0, _LINE_CODING), (_SET_LINE_STATE, _DTR_AND_RTS, b""))
        ready = all(self._connection.claimInterface(each, True) for each in (control, data)) and all(
            self._connection.controlTransfer(
                _TO_INTERFACE, request, value, control.getId(), body or None, len(body), _WAIT
            )
            >= 0
            for request, value, body in requests
        )
        if not ready:
            self.close()
            raise OSError(errno.EBUSY, "it cannot be claimed", name)

    def read(self, size: int, /) -> bytes:
        # One packet at a time: a longer transfer that timed out would lose what it had.
        packet = bytearray(self._in.getMaxPacketSize())
        count = self._connection.bulkTransfer(self._in, packet, len(packet), _WAIT)
        if count < 0 and self._name not in _devices():  # Silence and an unplug give the same count.
            raise OSError(errno.ENODEV, "it was unplugged", self._name)
        return bytes(packet[: max(0, count)])

    def write(self, data: bytes, /) -> None:
        if self._connection.bulkTransfer(self._out, data, len(data), _WAIT) != len(data):
            raise OSError(errno.EIO, "it took no data", self._name)

    def close(self) -> None:
        self._connection.close()


def _devices() -> dict[str, Any]:
    return {device.getDeviceName(): device for device in _MANAGER.getDeviceList().values().toArray()}


def _ask(name: str, device: Any) -> None:
    """Once for each time it is plugged in. The link keeps trying, so nobody need listen for the answer."""
    if name not in _asked:
        _asked.add(name)
        intent = _Intent(f"{ACTIVITY.getPackageName()}.USB_PERMISSION").setPackage(ACTIVITY.getPackageName())
        answer = _PendingIntent.getBroadcast(ACTIVITY, 0, intent, _PendingIntent.FLAG_IMMUTABLE)
        _MANAGER.requestPermission(device, answer)
