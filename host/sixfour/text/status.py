"""The device's replies, in words."""

from typing import Any

from rich.table import Table

from euchre import SEATS, SETTINGS, TIE, Game
from euchre.meanings import MEANINGS
from euchre.seats import left_of
from euchre.settings import value_text
from scorekeeper.wiring import KEYS, POD_PINS
from sixfour.text import english

LETTERS = {seat: seat for seat in SEATS}  # in place of names, since commands take seats as letters

_STORAGE = {
    "full": "The flash is full, so entries may not be kept. Run `sixfour sync`, then remove other"
    " files from the Pico with mpremote.",
    "failing": "The flash refuses writes, so play is not being saved. Run `sixfour sync` now, then"
    " replace the Pico.",
}
_FAULTS = {
    "missing": "No pod answers at {seat}. Check its wires ({wires}), then try a spare module.",
    "noise": "The pod at {seat} sends garbled readings. Reseat or shorten its cable ({wires}), and"
    " check that it is the 8-key LED&KEY module.",
    "stuck": "On the pod at {seat}, {key} is stuck down. See whether the case or label presses it.",
    "dead": "On the pod at {seat}, {key} did nothing. If you did press it, swap the module.",
    "order": "The pods are in the wrong order: {found} is at the left of {seat}, where {left}"
    " should be. Move them so that they go N, E, S, W clockwise.",
    "unchecked": "The order round the table is unchecked: nobody pressed the pod left of {seat}.",
}


def status(reply: dict[str, Any]) -> str:
    lines = [_by_side(reply["scores"]) + _result(reply["winner"])]
    lines.append(f"{reply['dealer']} deals. {_call(reply)}")
    if any(reply["games_won"].values()):
        lines.append("Games won: " + _by_side(reply["games_won"]))
    if reply["house_rules"]:
        lines.append("House rules: " + reply["house_rules"])
    if asked := reply.get("question"):
        lines.append(english.question(asked["about"], asked["seat"], asked["trump"], LETTERS))
    return "\n".join(lines + storage_warnings(reply))


def storage_warnings(reply: dict[str, Any]) -> list[str]:
    warnings = [_STORAGE[reply["storage"]]] if reply["storage"] in _STORAGE else []
    if reply["set_aside"]:
        warnings.append(
            f"Damaged or unreadable files set aside: {reply['set_aside']}."
            " They are kept in /sixfour/aside on the device."
        )
    return warnings


def rules_table(values: dict[str, Any]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("setting", no_wrap=True)
    table.add_column("value", no_wrap=True)
    table.add_column("meaning", overflow="fold")
    for setting in SETTINGS:
        value = values.get(setting.name, setting.default)
        meaning = f"{MEANINGS[setting.name]} ({setting.describe_choices()})"
        style = "bold" if value != setting.default else None
        table.add_row(setting.name, value_text(value), meaning, style=style)
    return table


def selftest_prompt(asking: dict[str, str]) -> str:
    seat, wanted = asking["seat"], asking["for"]
    if wanted == "look":
        return f"Look at the pod for {seat}: every segment and LED should light."
    if wanted == "left":
        return f"Sitting at {seat}, press any key on the pod at your left."
    return f"  Press {_key(wanted)} on it."


def selftest_fault(fault: dict[str, str], layout: str | None = None) -> str:
    """`layout` is the name of the device's layout, if it was given one."""
    seat = fault["seat"]
    wires = "3V3, GND, STB to GP{}, CLK to GP{}, DIO to GP{}".format(*POD_PINS[seat])
    return _FAULTS[fault["fault"]].format(
        seat=seat,
        left=left_of(seat),
        found=fault.get("found"),
        key=_key(fault["key"]) if "key" in fault else "",
        wires=f"as the wiring diagram for {layout} shows" if layout else wires,
    )


def _key(key: str) -> str:
    return f"key {KEYS.index(key) + 1} ({key})"


def _by_side(numbers: dict[str, int]) -> str:
    return "   ".join(f"{side} {numbers[side]}" for side in sorted(numbers, key=_clockwise))


def _clockwise(side: str) -> int:
    return SEATS.index(side[0])  # MicroPython's dicts come in any order


def _result(winner: str | None) -> str:
    if not winner:
        return ""
    return "   The game is tied." if winner == TIE else f"   {winner} won."


def _call(reply: dict[str, Any]) -> str:
    if not reply["maker"]:
        scored_last = " and ".join(reply.get("scored_last", ()))
        return "No trump yet." + (f" {scored_last} scored last." if scored_last else "")
    game = Game()  # not from the snapshot, which may hold a rule that only later tools know
    for field in ("maker", "trump", "second_trump", "alone", "lone_defender"):
        setattr(game, field, reply[field])
    return english.call(game, LETTERS)
