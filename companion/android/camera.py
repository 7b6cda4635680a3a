"""The tablet's own cameras.

They are read through `android.hardware.Camera`, as Kivy's provider reads them. That provider is not used: it
must run on the screen's thread, and draws each frame to a texture that we would not show.
"""

import queue
from contextlib import suppress
from typing import Any, ClassVar

import cv2
import numpy as np
from jnius import JavaException, PythonJavaClass, autoclass, java_method

from companion.android.activity import ACTIVITY
from companion.vision.arrays import MatLike
from companion.vision.sources.source import SIZE, STALL, CameraError, CameraState, Source, Status

_Camera = autoclass("android.hardware.Camera")
_CameraInfo = autoclass("android.hardware.Camera$CameraInfo")
_SurfaceTexture = autoclass("android.graphics.SurfaceTexture")

_PERMISSION = "android.permission.CAMERA"
_FRONT = 1
_FOCUS = "continuous-video"
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
_DENIED = Status(
    CameraState.DENIED, "The app may not use the camera", "Allow it in Settings, Apps, Permissions"
)
_ABSENT = Status(CameraState.ABSENT, "The camera cannot be opened", "Close other apps that use it")


class _Receiver(PythonJavaClass):  # type: ignore[misc]
    __javainterfaces__: ClassVar = ["android/hardware/Camera$PreviewCallback"]

    def __init__(self) -> None:
        super().__init__()
        self.frames: queue.Queue[bytes] = queue.Queue()

    @java_method("([BLandroid/hardware/Camera;)V", name="onPreviewFrame")  # type: ignore[untyped-decorator]
    def receive(self, data: Any, camera: Any) -> None:
        self.frames.put(data.tostring())


_RECEIVER = _Receiver()
"""It is never dropped, because Java may still call it after a camera is closed."""


class TabletCamera(Source):
    lockable = True
    _asked = False

    def __init__(self, index: int | None = None) -> None:
        """With no index, the front camera: it faces the table when the screen does."""
        self._index = index

    def open(self) -> None:
        if not ACTIVITY.checkCurrentPermission(_PERMISSION):
            if not TabletCamera._asked:  # The dialog pauses the app, and resuming it opens the camera again.
                TabletCamera._asked = True
                ACTIVITY.requestPermissions([_PERMISSION])
            raise CameraError(_DENIED)
        fronts = (index for index in range(_Camera.getNumberOfCameras()) if _info(index).facing == _FRONT)
        index = next(fronts, 0) if self._index is None else self._index
        try:
            self._info, self._camera = _info(index), _Camera.open(index)
        except JavaException:
            raise CameraError(_ABSENT) from None
        try:
            self._start()
        except JavaException:
            self.close()
            raise CameraError(_ABSENT) from None

    def read(self) -> MatLike | None:
        while not _RECEIVER.frames.empty():
            _RECEIVER.frames.get()
        try:
            # One at a time, so that Android drops the frames that we have no time for.
            self._camera.setOneShotPreviewCallback(_RECEIVER)
            nv21 = np.frombuffer(_RECEIVER.frames.get(timeout=STALL), np.uint8)
        except (JavaException, queue.Empty):
            return None
        image = cv2.cvtColor(nv21.reshape(-1, self._width), cv2.COLOR_YUV2BGR_NV21)
        screen = 90 * ACTIVITY.getWindowManager().getDefaultDisplay().getRotation()
        turn = (self._info.orientation + (screen if self._info.facing == _FRONT else -screen)) % 360
        return cv2.rotate(image, _TURNS[turn]) if turn else image

    def lock(self, locked: bool) -> None:
        with suppress(JavaException):  # A camera that refuses stays automatic.
            settings = self._camera.getParameters()
            if settings.isAutoExposureLockSupported():
                settings.setAutoExposureLock(locked)
            if settings.isAutoWhiteBalanceLockSupported():
                settings.setAutoWhiteBalanceLock(locked)
            self._camera.setParameters(settings)
            if settings.getFocusMode() == _FOCUS and locked:
                self._camera.autoFocus(None)  # In a continuous mode this holds the lens where it is.
            elif not locked:
                self._camera.cancelAutoFocus()

    def close(self) -> None:
        self._camera.release()

    def _start(self) -> None:
        settings = self._camera.getParameters()
        sizes = [(size.width, size.height) for size in settings.getSupportedPreviewSizes()]
        self._width, height = min(sizes, key=lambda size: abs(size[0] * size[1] - SIZE[0] * SIZE[1]))
        settings.setPreviewSize(self._width, height)
        if settings.getSupportedFocusModes().contains(_FOCUS):
            settings.setFocusMode(_FOCUS)
        self._camera.setParameters(settings)
        # A preview needs a surface, though nobody draws this one. It must outlive the preview.
        self._surface = _SurfaceTexture(0)
        self._camera.setPreviewTexture(self._surface)
        self._camera.startPreview()


def list_cameras() -> dict[int, str]:
    indices = range(_Camera.getNumberOfCameras())
    return {index: "Front camera" if _info(index).facing == _FRONT else "Back camera" for index in indices}


def _info(index: int) -> Any:
    _Camera.getCameraInfo(index, info := _CameraInfo())
    return info
