import runpy
from importlib import metadata
from pathlib import Path

import pytest

from companion import notices

of_files = runpy.run_path(str(Path(__file__).parents[1] / ".ci/download/../notices/gather.py"))["of_files"]


def files_of(library):
    return [Path(file.locate()) for file in metadata.files(library)]


def test_a_download_shows_the_license_and_source_of_just_what_it_bundles(tmp_path, monkeypatch):
    bundled = [*files_of("pillow-heif"), *files_of("pyserial"), Path("libssl.so.3"), Path("DejaVuSans.ttf")]
    monkeypatch.setattr(notices, "BUNDLED", tmp_path / "NOTICES.txt")
    notices.BUNDLED.write_text(of_files(bundled), "utf-8")
    shown = dict(notices.notices())
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in shown["libheif and libde265"]
    assert "github.com/strukturag/libheif" in shown["libheif and libde265"]
    assert "Redistributions in binary form" in shown["pyserial's license"]
    assert "Apache License" in shown["OpenSSL"]
    assert "Bitstream" in shown["DejaVu Sans"]
    assert not [title for title in shown if title.lower().startswith(("numpy", "kivy", "sdl"))]


def test_a_library_that_nobody_has_a_notice_for_stops_the_build():
    with pytest.raises(SystemExit, match=r"libreadline\.so\.8"):
        of_files([Path("libreadline.so.8")])


def test_an_install_by_pip_shows_what_it_needs_and_what_those_need(tmp_path, monkeypatch):
    (about := tmp_path / "euchre_companion-0.dist-info").mkdir()
    needs = ["cattrs>=24", "absent; sys_platform == 'other'", "pytest; extra == 'test'"]
    lines = ["Name: euchre-companion", "Version: 0", *(f"Requires-Dist: {need}" for need in needs)]
    (about / "METADATA").write_text("\n".join(lines))
    monkeypatch.syspath_prepend(tmp_path)
    shown = {title.split()[0]: text for title, text in notices.notices()}
    assert "Permission is hereby granted" in shown["attrs"]
    assert "pytest" not in shown
