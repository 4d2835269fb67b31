"""Drives KiCad 6. Its `pcbnew` module imports only in the system's Python, so this is a script:

python3 -m hardware.source.kicad build PICKLED_DESIGN BOARD GERBER_FOLDER
python3 -m hardware.source.kicad check BOARD
"""

import itertools
import json
import pickle
import re
import sys
import tempfile
from pathlib import Path

import pcbnew  # type: ignore[import-not-found]

from . import Point, pcb
from .sheet import uuid_of
from .tools import FOOTPRINTS

ORIGIN = (100.0, 60.0)  # of the board's top left corner on KiCad's sheet
LAYERS = ("F.Cu", "B.Cu", "F.Mask", "B.Mask", "F.SilkS", "Edge.Cuts")
SILK_WIDTH = 0.16

# Millimetres, and wider than the 0.15 mm tracks and gaps of the cheapest two-layer services.
LIMITS = {
    "min_clearance": 0.2,
    "min_track_width": 0.2,
    "min_through_hole_diameter": 0.4,
    "min_via_annular_width": 0.25,
    "min_hole_to_hole": 0.5,
    "min_hole_clearance": 0.35,
    "min_copper_edge_clearance": 0.5,
}


def build(pickled: Path, path: Path, gerbers: Path) -> None:
    design: pcb.Design = pickle.loads(pickled.read_bytes())
    board = pcbnew.BOARD()
    for item in design.items:
        if isinstance(item, pcb.Part):
            _add_part(board, item)
        elif isinstance(item, pcb.Track):
            _add_track(board, item)
        elif isinstance(item, pcb.KeepOut):
            _add_keep_out(board, item)
        else:
            _add_lettering(board, item)
    _add_outline_and_ground(board, design.width, design.height)
    board.GetDesignSettings().SetAuxOrigin(_point((0, design.height)))
    _save(board, path)
    board = pcbnew.LoadBoard(str(path))  # the zone filler crashes on a board that was never loaded
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    _save(board, path)
    _plot(board, gerbers)


def check(path: Path) -> None:
    """Prints the design rule check's report, and fails if it holds any finding."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.txt")
        board = pcbnew.LoadBoard(str(path))
        pcbnew.WriteDRCReport(board, str(report), pcbnew.EDA_UNITS_MILLIMETRES, True)
        text = report.read_text()
    print(text)
    if re.findall(r"Found (\d+)", text) != ["0", "0", "0"]:
        sys.exit("The board fails its design rule check.")


def _save(board: pcbnew.BOARD, path: Path) -> None:
    """Writes the board, and beside it the project file from which KiCad takes its limits."""
    pcbnew.SaveBoard(str(path), board, True)
    project = {
        "board": {"design_settings": {"rules": LIMITS}},
        "meta": {"filename": f"{path.stem}.kicad_pro", "version": 1},
    }
    path.with_suffix(".kicad_pro").write_text(json.dumps(project, indent=2) + "\n")


def _add_part(board: pcbnew.BOARD, part: pcb.Part) -> None:
    library, name = part.footprint.split(":")
    footprint = pcbnew.FootprintLoad(str(FOOTPRINTS / f"{library}.pretty"), name)
    board.Add(footprint)
    footprint.SetFPID(pcbnew.LIB_ID(library, name))
    footprint.SetPath(pcbnew.KIID_PATH(f"/{uuid_of(part.reference)}"))  # its symbol
    footprint.SetReference(part.reference)
    footprint.SetValue(part.value)
    footprint.Reference().SetVisible(False)  # the layout letters each part where there is room
    footprint.SetPosition(_point(part.at))
    footprint.SetOrientationDegrees(part.angle)
    for shape in footprint.GraphicalItems():
        if isinstance(shape, pcbnew.FP_TEXT):
            shape.SetVisible(False)
        elif shape.GetLayer() == pcbnew.F_SilkS:
            shape.SetWidth(pcbnew.FromMM(SILK_WIDTH))
    for number, net in enumerate(part.nets, start=1):
        if net:
            footprint.FindPadByNumber(str(number)).SetNet(_net(board, net))


def _add_track(board: pcbnew.BOARD, track: pcb.Track) -> None:
    for start, end in itertools.pairwise(track.points):
        if _point(start) != _point(end):
            segment = pcbnew.PCB_TRACK(board)
            segment.SetStart(_point(start))
            segment.SetEnd(_point(end))
            segment.SetWidth(pcbnew.FromMM(track.width))
            segment.SetLayer(pcbnew.F_Cu)
            segment.SetNet(_net(board, track.net))
            board.Add(segment)


def _add_lettering(board: pcbnew.BOARD, lettering: pcb.Lettering) -> None:
    text = pcbnew.PCB_TEXT(board)
    text.SetText(lettering.text)
    text.SetPosition(_point(lettering.at))
    text.SetTextSize(pcbnew.wxSizeMM(lettering.size, lettering.size))
    text.SetTextThickness(pcbnew.FromMM(SILK_WIDTH * lettering.size))
    text.SetTextAngle(10 * lettering.angle)  # in tenths of a degree
    text.SetLayer(pcbnew.F_SilkS)
    board.Add(text)


def _add_keep_out(board: pcbnew.BOARD, keep_out: pcb.KeepOut) -> None:
    area = pcbnew.ZONE(board)
    area.SetIsRuleArea(True)
    area.SetZoneName(keep_out.name)
    area.SetLayerSet(pcbnew.LSET.AllCuMask(2))
    area.SetDoNotAllowCopperPour(True)
    area.SetDoNotAllowTracks(True)
    area.SetDoNotAllowVias(True)
    area.SetDoNotAllowPads(True)
    area.SetDoNotAllowFootprints(False)
    (left, top), (right, bottom) = keep_out.start, keep_out.end
    area.Outline().NewOutline()
    for corner in ((left, top), (right, top), (right, bottom), (left, bottom)):
        area.Outline().Append(_point(corner).x, _point(corner).y)
    board.Add(area)


def _add_outline_and_ground(board: pcbnew.BOARD, width: float, height: float) -> None:
    corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
    zone = pcbnew.ZONE(board)
    zone.SetLayer(pcbnew.B_Cu)
    zone.SetNet(_net(board, "GND"))
    zone.SetLocalClearance(pcbnew.FromMM(0.3))
    zone.Outline().NewOutline()
    board.Add(zone)
    for start, end in itertools.pairwise([*corners, corners[0]]):
        zone.Outline().Append(_point(start).x, _point(start).y)
        edge = pcbnew.PCB_SHAPE(board)
        edge.SetStart(_point(start))
        edge.SetEnd(_point(end))
        edge.SetWidth(pcbnew.FromMM(0.1))
        edge.SetLayer(pcbnew.Edge_Cuts)
        board.Add(edge)


def _plot(board: pcbnew.BOARD, folder: Path) -> None:
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(str(folder))
    options.SetUseGerberProtelExtensions(True)
    options.SetUseAuxOrigin(True)
    options.SetSubtractMaskFromSilk(False)
    options.SetDrillMarksType(pcbnew.PCB_PLOT_PARAMS.NO_DRILL_SHAPE)
    for layer in LAYERS:
        plotter.SetLayer(board.GetLayerID(layer))
        plotter.OpenPlotfile(layer.replace(".", "_"), pcbnew.PLOT_FORMAT_GERBER, layer)
        plotter.PlotLayer()
    plotter.ClosePlot()
    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetFormat(True)
    drills.SetOptions(False, False, board.GetDesignSettings().GetAuxOrigin(), False)
    drills.CreateDrillandMapFilesSet(str(folder), True, False)


def _net(board: pcbnew.BOARD, name: str) -> pcbnew.NETINFO_ITEM:
    if not board.FindNet(name):
        board.Add(pcbnew.NETINFO_ITEM(board, name))
    return board.FindNet(name)


def _point(at: Point) -> pcbnew.wxPoint:
    return pcbnew.wxPointMM(round(ORIGIN[0] + at[0], 4), round(ORIGIN[1] + at[1], 4))


if __name__ == "__main__":
    command, *paths = sys.argv[1:]
    if command == "build":
        build(*map(Path, paths))
    else:
        check(*map(Path, paths))
