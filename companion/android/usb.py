"""The Pico's serial port, through Android's USB host API."""

import errno

from usb4a import usb

from companion.device.ports import PATIENCE, PICO, PortError
from companion.device.status import LinkState, LinkStatus

_CONTROL, _DATA = 2, 10  # the classes of a CDC serial port's two interfaces
_IN, _OUT = 0x80, 0
_SET_LINES, _DTR_AND_RTS = (0x21, 0x22), 3
_WAIT = int(PATIENCE * 1000)

_asked: set[str] = set()


def list_picos() -> list[str]:
    devices = usb.get_usb_device_list()
    names = [each.getDeviceName() for each in devices if (each.getVendorId(), each.getProductId()) == PICO]
    _asked.intersection_update(names)
    return sorted(names)


class UsbPort:
    in_waiting = 0

    def __init__(self, name: str) -> None:
        self._name = name
        if (device := usb.get_usb_device(name)) is None:
            raise OSError(errno.ENOENT, "no such USB device", name)
        if not usb.has_usb_permission(device):
            if name not in _asked:
                _asked.add(name)
                usb.request_usb_permission(device)
            remedy = "Allow it when Android asks; plug the board in again to be asked again"
            raise PortError(LinkStatus(LinkState.DENIED, "The app may not use the lights", remedy, name))
        interfaces = {
            each.getInterfaceClass(): each
            for each in map(device.getInterface, range(device.getInterfaceCount()))
        }
        control, data = interfaces[_CONTROL], interfaces[_DATA]
        self._ends = {
            each.getDirection(): each for each in map(data.getEndpoint, range(data.getEndpointCount()))
        }
        if (connection := usb.get_usb_manager().openDevice(device)) is None:
            raise OSError(errno.ENOENT, "it cannot be opened", name)
        if not (connection.claimInterface(control, True) and connection.claimInterface(data, True)):
            connection.close()
            raise OSError(errno.EBUSY, "another app has it", name)
        # MicroPython sends nothing until DTR is raised.
        connection.controlTransfer(*_SET_LINES, _DTR_AND_RTS, control.getId(), None, 0, _WAIT)
        self._connection = connection

    def read(self, size: int, /) -> bytes:
        # One packet at a time: a longer transfer that runs out of time loses what it had.
        packet = bytearray(self._ends[_IN].getMaxPacketSize())
        count = self._connection.bulkTransfer(self._ends[_IN], packet, len(packet), _WAIT)
        if count < 0 and usb.get_usb_device(self._name) is None:  # An unplug and silence look alike.
            raise OSError(errno.ENODEV, "it was unplugged", self._name)
        return bytes(packet[: max(count, 0)])

    def write(self, data: bytes, /) -> None:
        if self._connection.bulkTransfer(self._ends[_OUT], data, len(data), _WAIT) != len(data):
            raise OSError(errno.EIO, "it took no more", self._name)

    def close(self) -> None:
        self._connection.close()
