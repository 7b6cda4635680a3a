import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

from companion.device.firmware import settings

DOCS = Path(__file__).parents[2] / "docs"


def test_the_pictures_are_current_and_the_printables_true_to_size():
    for name, drawn in runpy.run_path(str(DOCS / "lights" / "draw.py"))["pictures"]().items():
        assert (DOCS / "lights" / name).read_text(encoding="utf-8") == drawn, "run docs/lights/draw.py"
        if name.startswith(("dials", "die")):
            sheet = ElementTree.fromstring(drawn).attrib
            assert sheet["viewBox"] == f"0 0 {sheet['width'][:-2]} {sheet['height'][:-2]}"
            assert sheet["width"][-2:] == sheet["height"][-2:] == "mm"


def test_every_setting_is_documented_with_its_default():
    rows = (DOCS / "lights.md").read_text(encoding="utf-8").splitlines()
    table = [row.split("|")[1:3] for row in rows if row.startswith("| `--")]
    for name, (default, _) in settings.CHOICES.items():
        assert any(name.replace("_", "-") in flags and str(default) in given for flags, given in table), name


def test_the_capacitor_on_usb_power_is_within_its_inrush_limit():
    parts = (DOCS / "lights.md").read_text(encoding="utf-8")
    (listed,) = re.findall(r"^\| 1 \| ([\d.]+) µF", parts, re.MULTILINE)
    (drawn,) = re.findall(r"([\d.]+) µF", (DOCS / "lights" / "wiring.svg").read_text(encoding="utf-8"))
    assert float(listed) == float(drawn) <= 10
