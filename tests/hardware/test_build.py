"""`make hardware`, and the check that nothing it builds has gone stale."""

import shutil

import pytest

from hardware.__main__ import main
from hardware.source import BuildError, carrier, jobs, module, tools
from scorekeeper import wiring
from sixfour import layouts
from tests.hardware.reading import HARDWARE


@pytest.fixture
def copy(tmp_path):
    for name in ("docs/playing/card.md", "docs/images/board.png"):
        (tmp_path / name).parent.mkdir(parents=True)
        shutil.copy(HARDWARE.parent / name, tmp_path / name)
    return shutil.copytree(HARDWARE, tmp_path / "hardware")


@pytest.fixture
def edit_layout(monkeypatch):
    def edit(old, new):
        text = layouts.built_in_text("four-pods").replace(old, new)
        monkeypatch.setattr(
            layouts, "load", lambda name: layouts.parse(text) if name == "four-pods" else load(name)
        )

    load = layouts.load
    return edit


def test_every_built_file_is_up_to_date():
    assert jobs.stale() == [], "run `make hardware`"


def test_every_file_for_builders_has_a_source():
    built = {*jobs.TEXTS, *(name for job in jobs.JOBS for name in job.outputs)}
    kinds = (
        ".svg",
        ".png",
        ".pdf",
        ".stl",
        ".zip",
        ".net",
        ".kicad_pcb",
        ".kicad_sch",
        ".kicad_sym",
    )
    found = {p.relative_to(HARDWARE).as_posix() for p in HARDWARE.rglob("*") if p.suffix in kinds}
    assert found <= built


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "source/case/dimensions.scad",
        "source/kicad.py",
        "finished/carrier/carrier-gerbers.zip",
        "finished/carrier/carrier.net",
        "finished/case/pod-face.stl",
        "layouts/four-pods.svg",
    ],
)
def test_a_changed_source_or_output_is_stale(copy, name):
    with open(copy / name, "ab") as file:
        file.write(b" ")
    assert [finding.split()[-1] for finding in jobs.stale(copy)] == [name]


@pytest.mark.slow
def test_windows_line_ends_are_not_a_change(copy):
    for path in [*copy.rglob("*.scad"), *copy.rglob("*.svg")]:
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert jobs.stale(copy) == []


@pytest.mark.slow
def test_a_changed_pin_makes_the_diagrams_and_board_stale(edit_layout):
    edit_layout("stb = 2, clk = 3", "stb = 3, clk = 2")
    expected = [
        "layouts/four-pods.svg",
        "lift-off/pods.svg",
        "lift-off/underside.svg",
        "finished/carrier/carrier.kicad_sch",
        "carrier: settings",
    ]
    assert jobs.stale() == expected


@pytest.mark.slow
def test_a_changed_key_order_makes_the_labels_and_caps_stale(monkeypatch):
    monkeypatch.setattr(wiring, "KEYS", wiring.KEYS[::-1])
    assert {"label/label.svg", "label/case-label.svg", "source/case/key_names.scad"} < {
        *jobs.stale()
    }


@pytest.mark.slow
def test_a_changed_board_makes_the_box_stale(monkeypatch):
    monkeypatch.setitem(carrier.PLUG_Y, "W", 40)
    assert "source/case/carrier_outline.scad" in jobs.stale()


@pytest.mark.parametrize(("gpio", "cause"), [(25, "GP25, which"), (6, "GP6 is used twice")])
def test_an_impossible_pin_is_refused_by_name(copy, monkeypatch, capsys, edit_layout, gpio, cause):
    monkeypatch.setattr(jobs, "HARDWARE", copy)
    edit_layout("dio = 4", f"dio = {gpio}")
    assert main([]) == 1
    assert cause in capsys.readouterr().err


def test_a_figure_may_be_spaced_freely_but_must_be_a_number(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "DIMENSIONS", tmp_path / "dimensions.scad")
    module.DIMENSIONS.write_text("key_first=[ 11,.5 ] ; // mine\r\nkey_pitch = 54 / 7;")
    assert module.point("key_first") == (11, 0.5)
    with pytest.raises(BuildError, match="key_pitch"):
        module.length("key_pitch")


@pytest.mark.slow
def test_each_missing_tool_is_named_with_its_cure_and_nothing_is_lost(copy, monkeypatch, capsys):
    monkeypatch.setattr(jobs, "HARDWARE", copy)
    monkeypatch.setattr(tools, "SYSTEM_PYTHON", "no-such-python")
    monkeypatch.setenv("PATH", "")
    (copy / "layouts/four-pods.svg").unlink()
    assert main([]) == 1
    errors = capsys.readouterr().err
    for package in (
        "kicad",
        "openscad",
        "xvfb",
        "xdotool",
        "librsvg2-bin",
        "cairosvg",
        "povray",
        "fontconfig",
    ):
        assert f"sudo apt install {package}" in errors
    assert jobs.stale(copy) == []
