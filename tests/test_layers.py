"""Imports point toward the game."""

import ast
import graphlib
import sys
from pathlib import Path

import pytest

import companion

PACKAGE = Path(companion.__file__).parent

# A part may import those on the lines above its own.
LAYERS = [
    {"errors", "paths", "notices"},
    {"euchre", "web"},
    {"vision", "device", "review"},
    {"tracking", "phone", "room"},
    {"records"},
    {"table", "evening"},
    {"live"},
    {"simulation", "api"},
    {"ui"},
    {"cli", "android", "__init__"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
PARTS = sorted({path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")})


def imports(part):
    for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def libraries(part):
    return {name.split(".")[0] for name in imports(part)} - {"companion"}


@pytest.mark.parametrize("part", [part for part in PARTS if part != "_bundled"])
def test_a_part_imports_only_those_below_it(part):
    ours = {name.split(".")[1] for name in imports(part) if name.startswith("companion.")}
    assert {other for other in ours - {part, "__version__"} if DEPTH[other] >= DEPTH[part]} == set()


@pytest.mark.parametrize("part", ["euchre", "tracking", "table/table", "vision/sighting"])
def test_the_game_and_the_tracker_have_no_pixels_files_clock_or_threads(part):
    outside = {"os", "io", "pathlib", "sqlite3", "time", "datetime", "threading", "random"}
    assert libraries(part) <= sys.stdlib_module_names - outside


def test_only_the_screens_know_kivy_and_nothing_knows_pytorch():
    assert {part for part in PARTS if "kivy" in libraries(part)} <= {"ui", "android"}
    assert {part for part in PARTS if "torch" in libraries(part)} == set()


def test_the_tracker_knows_only_the_sightings_of_vision():
    known = {name.rsplit(".", 1)[0] for name in imports("tracking") if name.startswith("companion.vision")}
    assert known == {"companion.vision.sighting"}


def test_no_modules_import_one_another_in_a_circle():
    """Nor does any page import the shell, which imports them."""
    paths = (path.relative_to(PACKAGE).with_suffix("").as_posix() for path in PACKAGE.rglob("*.py"))
    modules = {"companion." + path.replace("/", "."): path for path in paths if "__init__" not in path}
    graph = {
        module: {each for name in imports(path) for each in (name, name.rsplit(".", 1)[0])}
        & (modules.keys() - {module})
        for module, path in modules.items()
    }
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(modules)
