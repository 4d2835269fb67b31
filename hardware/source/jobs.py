"""What is built from what, and the record that tells when a built file has gone stale."""

import hashlib
import json
import pickle
import shutil
import tempfile
import warnings
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sixfour import layouts

from . import (
    HARDWARE,
    SOURCE,
    BuildError,
    breadboard,
    buttons,
    card,
    carrier,
    jumpers,
    label,
    lift_off_pictures,
    module,
    parts_lists,
    pins,
    rendering,
    schematic,
    template,
    tools,
)

BOARD = "finished/carrier/carrier"
RENDERING = "../docs/images/board.png"
CASE = "finished/case"
LABELS = ("label/label", "label/case-label")
SCHEMATIC = [
    f"{BOARD}.kicad_sch",
    "finished/carrier/sixfour.kicad_sym",
    "finished/carrier/sym-lib-table",
]
CASE_SOURCES = ("dimensions", "key_names", "carrier_outline", "caps", "pod", "box")


def _wiring_picture(layout: str) -> object:
    return (breadboard if pins.pods(layout) else buttons).wiring_picture(layout)


# Files that Python alone writes. Tests make them again and compare.
TEXTS: dict[str, Callable[[], object]] = {
    **{f"layouts/{name}.svg": partial(_wiring_picture, name) for name in layouts.BUILT_IN},
    **{f"layouts/{name}.csv": partial(parts_lists.for_layout, name) for name in layouts.BUILT_IN},
    **{f"lift-off/{step}.svg": partial(breadboard.step_picture, step) for step in jumpers.STEPS},
    "lift-off/parts.csv": parts_lists.for_lift_off_board,
    "lift-off/laser.svg": template.laser_file,
    "lift-off/tiles.svg": lift_off_pictures.tiles_picture,
    "lift-off/walls.svg": lift_off_pictures.walls_picture,
    "lift-off/pico.svg": breadboard.pico_picture,
    "lift-off/plug.svg": module.plug_picture,
    "lift-off/underside.svg": lift_off_pictures.underside_picture,
    "lift-off/pod.svg": lift_off_pictures.pod_picture,
    "lift-off/table.svg": lift_off_pictures.table_picture,
    "finished/solder.svg": module.solder_picture,
    f"{BOARD}.kicad_sch": schematic.sheet,
    "finished/carrier/sixfour.kicad_sym": lambda: schematic.sheet().library(),
    "finished/carrier/sym-lib-table": lambda: schematic.LIBRARY_TABLE,
    "label/label.svg": label.bare_sheet,
    "label/case-label.svg": label.case_sheet,
    "../docs/playing/card.md": card.markdown,
    "source/case/key_names.scad": module.key_names_for_openscad,
    "source/case/carrier_outline.scad": carrier.outline_for_openscad,
}

# Output: its source's name and the part in it. A picture also has a camera.
MESHES = {
    "pod-face.stl": ("pod", "face"),
    "pod-base.stl": ("pod", "base"),
    "pod-caps.stl": ("pod", "caps"),
    "fit-test.stl": ("pod", "fit_test"),
    "box-base.stl": ("box", "base"),
    "box-lid.stl": ("box", "lid"),
}
PICTURES = {
    "pod.png": ("pod", "assembled", "38,42,15,50,0,-22,280"),
    "pod-exploded.png": ("pod", "exploded", "38,24,60,66,0,30,410"),
    "pod-caps.png": ("pod", "caps", "45,-49,5,25,0,0,215"),
    "fit-test.png": ("pod", "fit_test", "-38,-31,2,40,0,15,230"),
    "box-exploded.png": ("box", "exploded", "44,32,42,60,0,-25,420"),
}
_SMOOTH = ("+A0.05", "+AM2", "+R2")  # POV-Ray's antialiasing


class Job(NamedTuple):
    """Files that an outside program writes. They differ from run to run, so they get a record."""

    name: str
    tools: list[tools.Tool]
    inputs: list[str]
    outputs: list[str]
    run: Callable[[], None]
    settings: Callable[[], object] = str  # whatever else decides the outputs


def write_texts() -> None:
    texts = {name: str(make()) for name, make in TEXTS.items()}  # all or none
    for name, text in texts.items():
        (HARDWARE / name).write_text(text, encoding="utf-8", newline="\n")


def record(job: Job) -> None:
    digests = json.dumps(_digests(job, HARDWARE), indent=2)
    _record_path(job, HARDWARE).write_text(digests + "\n", newline="\n")


def stale(root: Path = HARDWARE) -> list[str]:
    """What has changed since the last build: sources, settings, or built files themselves."""
    texts = [name for name, make in TEXTS.items() if _read(root / name) != str(make()).encode()]
    return texts + [
        f"{job.name}: {name}"
        for job in JOBS
        for name, digest in _digests(job, root).items()
        if json.loads(_read(_record_path(job, root)) or "{}").get(name) != digest
    ]


def _record_path(job: Job, root: Path) -> Path:
    return root / "source" / "built" / f"{job.name}.json"


def _digests(job: Job, root: Path) -> dict[str, str]:
    contents = {name: _read(root / name) for name in job.inputs + job.outputs}
    contents["settings"] = repr(job.settings()).encode()
    return {name: hashlib.sha256(data).hexdigest()[:16] for name, data in contents.items()}


def _read(path: Path) -> bytes:
    """A file's bytes, whichever line ends git checked it out with."""
    return path.read_bytes().replace(b"\r\n", b"\n") if path.exists() else b""


def _build_board() -> None:
    from gerbonara import LayerStack  # type: ignore[import-untyped]

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        board, gerbers, picture = folder / "carrier.kicad_pcb", folder / "gerbers", folder / "a.svg"
        design = folder / "design.pickle"
        design.write_bytes(pickle.dumps(carrier.design()))
        tools.kicad("build", design, board, gerbers)
        tools.kicad("check", board)  # before anything is replaced
        for suffix in (".kicad_pcb", ".kicad_pro"):
            shutil.copyfile(board.with_suffix(suffix), HARDWARE / f"{BOARD}{suffix}")
        with zipfile.ZipFile(
            HARDWARE / f"{BOARD}-gerbers.zip", "w", zipfile.ZIP_DEFLATED
        ) as packed:
            for path in sorted(gerbers.iterdir()):
                packed.write(path, path.name)
        # Drawn from the Gerbers, so that the picture shows what a fabricator would make.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # it remarks on KiCad's dialect and on the absent paste
            picture.write_text(str(LayerStack.open(gerbers).to_pretty_svg(side="top", margin=1)))
        tools.run("rsvg-convert", "-w1100", "-bwhite", "-o", HARDWARE / f"{BOARD}.png", picture)


def _build_schematic() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sheet, *_ = (Path(shutil.copy(HARDWARE / name, folder)) for name in SCHEMATIC)
        sheet.with_suffix(".kicad_pro").write_text("{}")  # only a project has its own library
        tools.eeschema(sheet)
        netlist = sheet.with_suffix(".net").read_text("utf-8").replace(f"{folder}/", "")
        (HARDWARE / f"{BOARD}.net").write_text(netlist, encoding="utf-8")
        picture = HARDWARE / "finished/carrier/schematic.png"
        tools.run("rsvg-convert", "-w1800", "-bwhite", "-o", picture, sheet.with_suffix(".svg"))


def _build_case() -> None:
    import trimesh

    for name, (source, part) in MESHES.items():
        path = HARDWARE / CASE / name
        tools.run(*_openscad(source, part, path), "--export-format", "binstl")
        if not trimesh.load_mesh(path).is_watertight:
            raise BuildError(f"{name} is not watertight. Check dimensions.scad.")
    for name, (source, part, camera) in PICTURES.items():
        view = (f"--camera={camera}", "--imgsize=900,700", "--colorscheme=Tomorrow")
        tools.run("xvfb-run", "-a", *_openscad(source, part, HARDWARE / CASE / name), *view)


def _openscad(source: str, part: str, output: Path) -> list[str | Path]:
    return ["openscad", "-D", f'part="{part}"', "-o", output, SOURCE / "case" / f"{source}.scad"]


def _build_label() -> None:
    for name in LABELS:
        # Not rsvg-convert, which spaces narrowed letters wrongly.
        tools.run("cairosvg", "-o", HARDWARE / f"{name}.pdf", HARDWARE / f"{name}.svg")


def _build_template() -> None:
    from pypdf import PdfWriter

    book = PdfWriter()
    with tempfile.TemporaryDirectory() as folder:
        for number, page in enumerate(template.pages()):
            drawing, printed = Path(folder, "page.svg"), Path(folder, f"{number}.pdf")
            drawing.write_text(str(page), encoding="utf-8")
            tools.run("cairosvg", "-o", printed, drawing)
            book.append(printed)
        book.write(HARDWARE / "lift-off/template.pdf")


def _build_rendering() -> None:
    from PIL import Image

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in rendering.files().items():
            path = folder / file
            path.write_text(text, encoding="utf-8")
            if path.suffix == ".svg":
                tools.run("cairosvg", "--scale", "14", "-o", path.with_suffix(".png"), path)
        shutil.copy(SOURCE / "rendering.pov", folder)
        picture = Image.new("RGB", rendering.SIZE, "white")
        for close_up, (left, width) in enumerate(rendering.VIEWS):
            view = (f"Declare=CloseUp={close_up}", f"+W{width}", f"+H{picture.height}")
            tools.run("povray", "rendering.pov", "+Oview.png", "-D", *_SMOOTH, *view, folder=folder)
            picture.paste(Image.open(folder / "view.png"), (left, 0))
        picture.save(HARDWARE / RENDERING, optimize=True)


def _build_card() -> None:
    from . import card_pdf

    (HARDWARE / "card.pdf").write_bytes(card_pdf.pdf())


JOBS = [
    Job(
        "card",
        [tools.REPORTLAB, tools.FONT],
        [f"source/{path.name}" for path in sorted(SOURCE.glob("card_*.py"))],
        ["card.pdf"],
        _build_card,
        card.sides,
    ),
    Job(
        "label",
        [tools.CAIROSVG, tools.FONT],
        [f"{name}.svg" for name in LABELS],
        [f"{name}.pdf" for name in LABELS],
        _build_label,
    ),
    Job(
        "template",
        [tools.CAIROSVG, tools.FONT, tools.PYPDF],
        [],
        ["lift-off/template.pdf"],
        _build_template,
        lambda: [str(page) for page in template.pages()],
    ),
    Job(
        "rendering",
        [tools.POVRAY, tools.PILLOW, tools.CAIROSVG, tools.FONT],
        ["source/rendering.pov"],
        [RENDERING],
        _build_rendering,
        lambda: (rendering.files(), rendering.VIEWS, rendering.SIZE),
    ),
    Job(
        "schematic",
        [tools.KICAD, tools.XVFB, tools.XDOTOOL, tools.RSVG],
        SCHEMATIC,
        [f"{BOARD}.net", "finished/carrier/schematic.png"],
        _build_schematic,
    ),
    Job(
        "carrier",
        [tools.KICAD, tools.KICAD_FOOTPRINTS, tools.GERBONARA, tools.RSVG],
        ["source/kicad.py"],
        [f"{BOARD}{end}" for end in (".kicad_pcb", ".kicad_pro", "-gerbers.zip", ".png")],
        _build_board,
        carrier.design,
    ),
    Job(
        "case",
        [tools.OPENSCAD, tools.XVFB, tools.FONT, tools.TRIMESH],
        [f"source/case/{name}.scad" for name in CASE_SOURCES],
        [f"{CASE}/{name}" for name in (*MESHES, *PICTURES)],
        _build_case,
        lambda: (MESHES, PICTURES),
    ),
]
