"""Fakes of the Java classes and USB libraries that the adapters call."""

# ruff: noqa: N802 (the names are Java's)

import os
from types import SimpleNamespace as Fake

import cv2
import numpy as np

BACK, FRONT = 0, 1


class JavaError(Exception):
    pass


class Lens:
    """android.hardware.Camera. Its picture is red, with a white top left corner."""

    def __init__(self, tablet, index):
        if tablet.lens or not tablet.may_film:
            raise JavaError("Fail to connect to camera service")
        tablet.lens, self.tablet, self.index, self.surface, self.running = self, tablet, index, None, False

    def getParameters(self):
        return Fake(
            getSupportedPreviewSizes=lambda: [Fake(width=w, height=h) for w, h in ((320, 240), (1280, 960))],
            setPreviewSize=lambda *size: setattr(self, "size", size),
            getSupportedFocusModes=lambda: Fake(contains=lambda mode: True),
            setFocusMode=lambda mode: setattr(self, "focus", mode),
            getFocusMode=lambda: self.focus,
            isAutoExposureLockSupported=lambda: True,
            isAutoWhiteBalanceLockSupported=lambda: False,
            setAutoExposureLock=lambda locked: setattr(self, "exposure_locked", locked),
        )

    def setParameters(self, settings):
        pass

    def autoFocus(self, callback):
        self.focus_locked = True

    def cancelAutoFocus(self):
        self.focus_locked = False

    def setPreviewTexture(self, surface):
        self.surface = surface

    def startPreview(self):
        self.running = self.surface is not None

    def setOneShotPreviewCallback(self, receiver):
        if self.running:
            image = np.full((*self.size[::-1], 3), (0, 0, 255), np.uint8)
            image[:20, :20] = 255
            y, u, v = np.split(cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420).reshape(6, -1), [4, 5])
            receiver.receive(Fake(tostring=lambda: y.tobytes() + np.dstack([v, u]).tobytes()), self)

    def release(self):
        self.tablet.lens = None


class Cable:
    """android.hardware.usb.UsbDeviceConnection, to the mock board. An unplug looks like silence."""

    def __init__(self, tablet):
        assert tablet.may_plug
        self.port, self.tablet = tablet.board.open(tablet.board.ports()[0]), tablet
        self.close, self.claimed, self.ready, self.unread = self.port.close, [], False, b""

    def claimInterface(self, interface, force):
        self.claimed.append(interface.getId())
        return True

    def controlTransfer(self, *request):
        self.ready = request[:4] == (0x21, 0x22, 3, 0) and self.claimed == [0, 1]

    def bulkTransfer(self, end, buffer, length, timeout):
        if not (self.tablet.plugged and self.ready):
            return -1
        if not end.getDirection():
            self.port.write(buffer)
            return length
        self.unread = self.unread or self.port.read(self.port.in_waiting or 1)
        packet, self.unread = self.unread[:length], self.unread[length:]
        buffer[: len(packet)] = packet
        return len(packet) or -1


def java(**getters):
    return Fake(**{f"get{name}": lambda value=value: value for name, value in getters.items()})


DATA = java(Id=1, InterfaceClass=10, EndpointCount=2)
DATA.getEndpoint = [java(Direction=way, MaxPacketSize=64) for way in (0, 0x80)].__getitem__
PICO = java(DeviceName="usb/001/002", VendorId=0x2E8A, ProductId=5, InterfaceCount=2)
PICO.getInterface = [java(Id=0, InterfaceClass=2), DATA].__getitem__

HOSTS = [java(Address=java(HostAddress=host)) for host in ("fe80::1%wlan0", "192.168.1.7")]
WIFI = java(Name="wlan0", InterfaceAddresses=HOSTS)


class Intent:
    ACTION_SEND, ACTION_CREATE_DOCUMENT, ACTION_OPEN_DOCUMENT = "send", "create", "open"
    EXTRA_STREAM, EXTRA_TITLE, CATEGORY_OPENABLE, FLAG_GRANT_READ_URI_PERMISSION = (
        "stream",
        "title",
        "openable",
        "read",
    )

    def __init__(self, action):
        self.words, self.extras = [action], {}
        self.setType = self.addFlags = self.addCategory = self.words.append
        self.putExtra = self.extras.__setitem__

    @staticmethod
    def createChooser(intent, title):
        return intent


class Engine:
    """android.speech.tts.TextToSpeech, which drops what it is given until it is awake."""

    SUCCESS, ERROR, QUEUE_FLUSH = 0, -1, 0

    def __init__(self, _, listener):
        Engine.made, self.listener, self.said, self.awake = self, listener, [], False

    def wake(self, status):
        self.awake = status == self.SUCCESS
        self.listener.wake(status)

    def setLanguage(self, locale):
        self.language = locale

    def speak(self, text, *_):
        self.said += [text] * self.awake


def documents(state):
    """The activity's part in sharing. A document's address is a path here; people choose `state.chosen`."""

    def ask(intent, request):
        state.started.append(intent)
        state.on_activity_result(request, -1 if state.chosen else 0, state.chosen and java(Data=state.chosen))

    def descriptor(path, mode):
        """As since Android 10, where only a "t" truncates, on storage that does not take "wt"."""
        flags = {"r": os.O_RDONLY, "w": os.O_WRONLY | os.O_CREAT, "rwt": os.O_RDWR | os.O_CREAT | os.O_TRUNC}
        return Fake(detachFd=lambda: os.open(path, flags[mode]))

    def query(path, *_):
        return Fake(moveToFirst=lambda: True, getString=lambda _: f"../{path.name}", close=lambda: None)

    return {
        "getCacheDir": lambda: java(AbsolutePath=state.files),
        "getPackageName": lambda: "app",
        "startActivity": state.started.append,
        "startActivityForResult": ask,
        "getContentResolver": lambda: Fake(openFileDescriptor=descriptor, query=query),
    }
