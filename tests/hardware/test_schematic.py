"""The schematic, as KiCad reads it, against the board. test_pins.py checks the board."""

import re
import shutil

import pytest

from hardware.source import BuildError, tools
from tests.hardware.circuits import PICO
from tests.hardware.reading import BOARD, NETLIST, Netlist
from tests.support.tools import need


@pytest.fixture(scope="module")
def netlist():
    return Netlist(NETLIST.read_text(encoding="utf-8"))


@pytest.fixture
def schematic(tmp_path):
    """A copy, since KiCad writes beside it."""
    for program in ("eeschema", "xvfb-run", "xdotool"):
        need(program)
    shutil.copytree(
        BOARD.parent, tmp_path, ignore=shutil.ignore_patterns("*.net"), dirs_exist_ok=True
    )
    return tmp_path / "carrier.kicad_sch"


def test_every_pin_is_on_the_same_net_as_its_pad(netlist, board):
    assert netlist.nets == board.nets
    assert len(set(board.nets.values())) == 5 + 2 * 12 + 4  # supplies, pods' lines, accessories


def test_the_sockets_pins_have_the_picos_names(netlist):
    for pin, name in PICO.items():
        socket = ("J5", pin) if pin <= 20 else ("J6", pin - 20)
        assert netlist.pin_names[socket] == f"{name}({pin})"
    assert [netlist.pin_names["D1", pin] for pin in (1, 2)] == ["K", "A"]


def test_every_symbol_is_linked_to_a_footprint_of_its_kind_and_value(netlist, board):
    assert netlist.identities == board.identities


@pytest.mark.slow
def test_kicad_finds_no_violation_and_the_committed_nets(schematic, netlist):
    tools.eeschema(schematic)
    assert Netlist(schematic.with_suffix(".net").read_text(encoding="utf-8")).nets == netlist.nets


@pytest.mark.slow
def test_a_cut_wire_fails_the_rule_check_and_parts_the_nets_from_the_boards(schematic, board):
    text = schematic.read_text(encoding="utf-8")
    cut = re.sub(r'\(wire .*\n(?=\s*\(label "E_CLK")', "", text)
    schematic.write_text(cut, encoding="utf-8")
    with pytest.raises(BuildError, match=r"\[pin_not_connected\]"):
        tools.eeschema(schematic)
    found = Netlist(schematic.with_suffix(".net").read_text(encoding="utf-8")).nets
    assert board.nets.keys() - found.keys() == {("J2", 4), ("R5", 2)}
