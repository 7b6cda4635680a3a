"""Runs the parts of the Android build that need no NDK, with buildozer's and python-for-android's own code.

It leaves in the folder that it is given the app's files with their notices, the libraries that the build
would get from pip, and wheels in place of those that it would compile.
"""

import compileall
import os
import runpy
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import jinja2
import pythonforandroid
from buildozer import Buildozer
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from pythonforandroid.bootstrap import Bootstrap
from pythonforandroid.build import Context
from pythonforandroid.graph import get_recipe_order_and_bootstrap

ANDROID = "{http://schemas.android.com/apk/res/android}"
ROOT = Path(__file__).parents[2]
WHEELS = {
    "kivy": "kivy",
    "numpy": "numpy==2.3.*",
    "opencv": "opencv-python-headless==4.12.*",
    "pillow": "pillow==11.3.*",
}
"""What stands in for each of these recipes."""
BUILD_ONLY = ("hostpython3",)


def install(folder: Path, wanted: list[str]) -> None:
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", folder, *wanted], check=True)


def copy_app(buildozer: Buildozer, folder: Path) -> None:
    """As the APK has it: compiled, without docstrings, and with no source."""
    with mock.patch.object(Buildozer, "app_dir", str(folder)):
        buildozer._copy_application_sources()
    assert compileall.compile_dir(folder, legacy=True, optimize=2, quiet=1)
    for source in folder.rglob("*.py"):
        source.unlink()


def install_libraries(buildozer: Buildozer, folder: Path) -> list[str]:
    """Gives the names of the recipes, which it does not build."""
    pins = dict(each.partition("==")[::2] for each in buildozer.config.getlist("app", "requirements"))
    context = Context()
    context.setup_dirs(str(folder.with_name("p4a")))
    context.ndk_api = buildozer.config.getint("app", "android.minapi")
    recipes, modules, _ = get_recipe_order_and_bootstrap(
        context, list(pins), Bootstrap.get_bootstrap("sdl2", context)
    )
    wanted = [f"{name}=={pins[name]}" if pins.get(name) else name for name in modules]
    install(folder, wanted)
    # The build gives up on finding what libraries need, since Pillow has no wheel for Android.
    needs = (
        Requirement(need)
        for each in metadata.distributions(path=[str(folder)])
        for need in each.requires or ()
    )
    needed = {canonicalize_name(need.name) for need in needs if not need.marker or need.marker.evaluate()}
    unlisted = needed - {canonicalize_name(name) for name in (*modules, *recipes)}
    assert not unlisted, f"add these to the requirements in buildozer.spec: {unlisted}"
    compiled = [path.name for path in folder.rglob("*.so")]
    assert not compiled, f"these were built for this machine, and not for Android: {compiled}"
    print("By recipe:", *recipes)
    return recipes


def write_notices(stage: Path, recipes: list[str]) -> None:
    sys.path.insert(0, str(ROOT))
    gather = runpy.run_path(str(ROOT / ".ci/notices/gather.py"))["gather"]
    libraries = list(metadata.distributions(path=[str(stage / "libraries"), str(stage / "recipes")]))
    files = [*(stage / "libraries").rglob("*"), *(stage / "recipes").rglob("*.ttf")]
    unknown = set(recipes) - {*WHEELS, *BUILD_ONLY}
    text = gather(libraries, [*recipes, *(file.name for file in files)], unknown)
    (stage / "app/companion/NOTICES.txt").write_text(text, encoding="utf-8")


def check_manifest(buildozer: Buildozer, folder: Path) -> None:
    hook = runpy.run_path(buildozer.config.get("app", "p4a.hook"))
    shared = Path(buildozer.config.get("app", "android.res_xml"))
    templates = Path(pythonforandroid.__file__).parent / "bootstraps/_sdl_common/build/templates"
    template = jinja2.Template((templates / "AndroidManifest.tmpl.xml").read_text())
    (manifest := folder / "src/main/AndroidManifest.xml").parent.mkdir(parents=True)
    manifest.write_text(template.render(args={"min_sdk_version": 24}))
    assert ElementTree.parse(shared).find("cache-path").get("path") == "shared/"
    os.chdir(folder)
    hook["before_apk_assemble"](None)
    paths = ElementTree.parse(manifest).find("application/provider/meta-data")
    assert paths.get(f"{ANDROID}resource") == f"@xml/{shared.stem}"
    assert ElementTree.parse(manifest).find("application").get(f"{ANDROID}hasFragileUserData") == "true"
    assert ElementTree.parse(manifest).find("queries/intent/action") is not None


if __name__ == "__main__":
    stage, spec = Path(sys.argv[1]).absolute(), Buildozer("buildozer.spec")
    shutil.rmtree(stage, ignore_errors=True)
    copy_app(spec, stage / "app")
    recipes = install_libraries(spec, stage / "libraries")
    install(stage / "recipes", list(WHEELS.values()))
    write_notices(stage, recipes)
    check_manifest(spec, stage / "gradle")
