"""The real app in a real offscreen window, worked by a finger that goes by what is written on the screen."""

import os
import time

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

import cv2
import numpy as np

from companion.live import LiveTable
from companion.records.settings import Settings
from companion.ui import app

app.configure_kivy()

from kivy.animation import Animation  # noqa: E402
from kivy.base import EventLoop  # noqa: E402
from kivy.clock import Clock  # noqa: E402
from kivy.core.window import Window  # noqa: E402
from kivy.tests.common import UnitTestTouch  # noqa: E402

from companion.ui.aim import SECOND_PLAYER  # noqa: E402
from companion.ui.paint.marks import Sign  # noqa: E402
from companion.ui.window import TableApp  # noqa: E402


class Tablet:
    def __init__(self, folder, size=(800, 480), port="none", camera=None, now=1_790_000_000.0):
        self.now = now
        self.taps = 0
        self.live = LiveTable(folder, port=port, camera=camera, clock=lambda: self.now)
        self.app = TableApp(self.live, Settings.load(folder), clock=lambda: self.now)
        self.surface = self.app.build()
        self.surface.size_hint = None, None
        EventLoop.ensure_window()
        EventLoop.add_event_listener(Window)
        Window.add_widget(self.surface)
        self.turn(size)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.on_stop()
        Window.remove_widget(self.surface)
        self.live.close()

    @property
    def game(self):
        return self.live.state.view.game

    @property
    def words(self):
        return [writing.text for writing in self.surface.pen.written]

    @property
    def buttons(self):
        return [target.name for target in self.surface.pen.targets if target.name]

    @property
    def signs(self):
        """The icons and suits that are drawn, on any page that shows."""
        return [mark.shape for mark in self.surface.pen.marks if isinstance(mark, Sign)]

    def reads(self, text):
        return any(text in written for written in self.words)

    def settle(self):
        for _ in range(3):  # A finished job may ask for another.
            self.live.settle()
            self.app.poll()

    def wait(self, seconds):
        self.now += seconds
        self.settle()

    def soon(self, true):
        """For what the camera's and the lights' own threads bring about, in real time."""
        end = time.monotonic() + 20
        while not true():
            assert time.monotonic() < end, self.words
            time.sleep(0.02)
            self.settle()

    def show(self, picture):
        """Long enough for the camera to take it as still."""
        for _ in range(3):
            self.live.step(picture)
            self.wait(0.3)

    def turn(self, size):
        self.surface.size = size
        self.settle()

    def finger(self, name):
        """A touch, not yet down, on the middle of the button of this name."""
        pen = self.surface.pen
        found = [target for target in pen.targets if target.name == name]
        assert found, f"no {name!r} among {self.buttons}"
        x, y, w, h = pen.pixels(found[-1].box)
        return UnitTestTouch(x + w / 2, y + h / 2)

    def tap(self, *names, pause=None):
        """Unless each is given a `pause` before it, it waits as a careful player would, until it counts."""
        for name in names:
            self.now += 1.2 if pause is None else pause
            finger = self.finger(name)
            target = [each for each in self.surface.pen.targets if each.name == name][-1]
            if pause is None and not self.surface.aim.is_meant(target, target.box.centre, self.now):
                self.now += SECOND_PLAYER
            finger.touch_down()
            finger.touch_up()
            self.taps += 1
            self.settle()

    def set_score(self, **points):
        """By the menu and the keypad, such as `set_score(NS=9)`."""
        self.menu("Set the score")
        for side, number in points.items():
            self.tap(f"{side}: Type", *str(number), "Done")
        self.tap("Done")

    def find(self, name):
        """Scrolls down a list until a button shows, and taps it."""
        while name not in self.buttons:
            self.tap("Next")
        self.tap(name)

    def menu(self, name, *then):
        """Taps an item on either level of the table's menu."""
        self.tap("Menu")
        self.tap(*["More"] * (name not in self.buttons), name, *then)

    def swipe(self, across, down, start=None):
        """So many units, from the middle of the screen or from another spot."""
        pen = self.surface.pen
        x, y = start or pen.page.centre
        path = [
            ((x + across * n / 4) * pen.unit, (pen.page.h - y - down * n / 4) * pen.unit) for n in range(5)
        ]
        self.now += 1.2
        finger = UnitTestTouch(*path[0])
        finger.touch_down()
        for spot in path[1:]:
            finger.touch_move(*spot)
        finger.touch_up()
        self.settle()

    def type(self, text):
        """On a real keyboard."""
        Window.dispatch("on_textinput", text)
        self.key(13)

    def key(self, code):
        Window.dispatch("on_key_down", code, 0, None, [])
        self.settle()

    def picture(self):
        """BGR, once nothing is moving."""
        Clock.tick_draw()
        while Animation._instances:
            Clock.tick()
        texture = self.surface.export_as_image().texture
        pixels = np.frombuffer(texture.pixels, np.uint8).reshape(texture.height, texture.width, 4)
        return cv2.cvtColor(pixels, cv2.COLOR_RGBA2BGR)
