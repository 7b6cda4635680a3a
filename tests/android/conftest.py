"""A tablet whose Java is all fakes."""

import importlib
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace as Fake
from unittest.mock import Mock as Spy

import pytest

from companion.device.mock import Mock
from companion.ui import sharing, system_keyboard, voice
from companion.vision.sources import camera as cameras
from companion.web import network
from tests.android.fakes import PICO, WIFI, Cable, Engine, Intent, JavaError, Lens, documents, java


@pytest.fixture
def tablet(monkeypatch, tmp_path):
    state = Fake(may_film=True, lens=None, screen=0, asked=[], may_plug=False, plugged=True, board=Mock())
    usb = Fake(
        get_usb_device_list=lambda: [PICO] * state.plugged,
        get_usb_device=lambda name: PICO if state.plugged else None,
        has_usb_permission=lambda device: state.may_plug,
        request_usb_permission=state.asked.append,
        get_usb_manager=lambda: Fake(openDevice=lambda device: Cable(state)),
    )
    monkeypatch.setitem(sys.modules, "usb4a", Fake(usb=usb))
    monkeypatch.setitem(sys.modules, "android", Fake(activity=Fake(bind=vars(state).update)))
    monkeypatch.setitem(sys.modules, "android.runnable", Fake(run_on_ui_thread=lambda method: method))
    state.started, state.files, state.builder, state.field = [], str(tmp_path), Spy(), Spy()
    activity = Fake(
        **documents(state),
        checkCurrentPermission=lambda name: state.may_film,
        getFilesDir=lambda: Fake(getAbsolutePath=lambda: state.files),
        requestPermissions=state.asked.extend,
        getWindowManager=lambda: Fake(getDefaultDisplay=lambda: Fake(getRotation=lambda: state.screen)),
    )
    classes = {
        "org.kivy.android.PythonActivity": Fake(mActivity=activity),
        "android.hardware.Camera": Fake(
            getNumberOfCameras=lambda: 2,
            getCameraInfo=lambda index, info: vars(info).update(facing=index, orientation=90 + 180 * index),
            open=lambda index: Lens(state, index),
        ),
        "android.hardware.Camera$CameraInfo": Fake,
        "android.graphics.SurfaceTexture": str,
        "android.content.Intent": Intent,
        "androidx.core.content.FileProvider": Fake(
            getUriForFile=lambda _, authority, file: (authority, file)
        ),
        "android.app.AlertDialog$Builder": lambda _: state.builder,
        "android.speech.tts.TextToSpeech": Engine,
        "android.text.InputFilter$LengthFilter": int,
        "android.text.InputType": Fake(
            TYPE_CLASS_TEXT=1, TYPE_TEXT_FLAG_CAP_WORDS=0x2000, TYPE_TEXT_VARIATION_URI=0x10
        ),
        "android.view.WindowManager$LayoutParams": Fake(SOFT_INPUT_STATE_ALWAYS_VISIBLE=5),
        "android.widget.EditText": lambda _: state.field,
        "java.util.Locale": Fake(US="en_US"),
        "java.io.File": Path,
        "java.lang.String": lambda text: ("String", text),
        "java.net.NetworkInterface": java(NetworkInterfaces=[WIFI]),
        "java.util.Collections": Fake(list=list),
    }
    jnius = Fake(autoclass=classes.__getitem__, JavaException=JavaError, PythonJavaClass=object)
    jnius.java_method = lambda signature, name: lambda method: method
    jnius.cast = lambda _, thing: thing
    monkeypatch.setitem(sys.modules, "jnius", jnius)
    monkeypatch.setattr(cameras, "drivers", cameras.drivers)
    monkeypatch.setattr(sharing, "system", sharing.system)
    monkeypatch.setattr(system_keyboard, "ask", system_keyboard.ask)
    monkeypatch.setattr(voice, "speaker", voice.speaker)
    monkeypatch.setattr(network, "interfaces", network.interfaces)
    monkeypatch.setattr(tempfile, "tempdir", tempfile.tempdir)
    for name in ("activity", "camera", "usb", "documents", "keyboard", "speech", "network", "launch"):
        setattr(state, name, importlib.reload(importlib.import_module(f"companion.android.{name}")))
    return state
