import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest

from companion.cli import main
from companion.device.firmware import settings

DOCS = Path(__file__).parents[2] / "docs"


def test_the_pictures_are_current_and_the_printables_true_to_size():
    for name, drawn in runpy.run_path(str(DOCS / "lights" / "draw.py"))["pictures"]().items():
        assert (DOCS / "lights" / name).read_text(encoding="utf-8") == drawn, "run docs/lights/draw.py"
        if name.startswith(("dials", "die")):
            sheet = ElementTree.fromstring(drawn).attrib
            assert sheet["viewBox"] == f"0 0 {sheet['width'][:-2]} {sheet['height'][:-2]}"
            assert sheet["width"][-2:] == sheet["height"][-2:] == "mm"


def test_every_flag_on_the_page_is_in_the_commands_help(capsys):
    with pytest.raises(SystemExit):
        main(["device", "flash", "--help"])
    offered = set(re.findall(r"--[a-z-]+", capsys.readouterr().out))
    named = set(re.findall(r"`(--[a-z-]+)", (DOCS / "lights.md").read_text(encoding="utf-8")))
    assert named - offered == {"--seconds"}  # which is for `device test`
    assert {f"--{name.replace('_', '-')}" for name in settings.CHOICES} <= offered


def test_the_capacitor_on_usb_power_is_within_its_inrush_limit():
    parts = (DOCS / "lights.md").read_text(encoding="utf-8")
    (listed,) = re.findall(r"^- A ([\d.]+) µF", parts, re.MULTILINE)
    (drawn,) = re.findall(r"([\d.]+) µF", (DOCS / "lights" / "wiring.svg").read_text(encoding="utf-8"))
    assert float(listed) == float(drawn) <= 10
