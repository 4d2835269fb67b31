"""Finds tables, for commands and hubs alike: through a running hub, on USB, or in a simulator."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from serial.tools import list_ports

from sixfour.device.hubs import OfferedTable, RunningHub, offered_tables, running_hubs
from sixfour.device.link import Link
from sixfour.device.ports import is_socket, same_port
from sixfour.device.transport import Transport, open_transport
from sixfour.errors import DeviceError, UserError
from sixfour.tables import Kind, list_names, table_named

MICROPYTHON_PICO = (0x2E8A, 0x0005)  # every Pico that runs MicroPython, so hello has to decide
NONE_FOUND = (
    "no scorekeeper found. Plug it in with a cable that carries data, or give --port."
    " For a new Pico run `sixfour flash`; with no hardware, `sixfour sim` or `sixfour play`"
)
_WIRED = (Kind.USB, Kind.SIMULATOR)


def pico_ports() -> list[str]:
    ports = list_ports.comports()
    return sorted(port.device for port in ports if (port.vid, port.pid) == MICROPYTHON_PICO)


def usb_serial_number(port: str) -> str | None:
    """A Pico's is its flash chip's id, which newer firmware also gives in hello."""
    for each in list_ports.comports():
        if same_port(each.device, port) and each.serial_number:
            return each.serial_number.lower()
    return None


@dataclass(frozen=True)
class Source:
    """A way to one table: a port to open, or a running hub that passes its lines on."""

    port: str
    kind: Kind
    hub: RunningHub | None = None
    table_id: str | None = None  # as that hub knows it
    name: str = field(default="", compare=False)

    def open(self) -> Transport:
        if self.hub and self.table_id:
            return self.hub.relay(self.table_id, self.port)
        return open_transport(self.port)


class Survey:
    """The tables that can be reached just now. A hub gives its own key, to leave itself out."""

    def __init__(self, folder: Path | None = None, own_key: str = "") -> None:
        self._folder = folder
        self._own_key = own_key

    def on_port(self, port: str) -> Source:
        if is_socket(port):
            return Source(port, Kind.SIMULATOR)  # a simulator takes any number of clients
        for table, source in self._offers.items():
            if table.kind is Kind.USB and same_port(table.port, port):
                return source
        return Source(port, Kind.USB)

    def picos(self) -> list[Source]:
        return [self.on_port(port) for port in pico_ports()]

    def free_picos(self) -> list[Source]:
        """Those that no hub holds."""
        return [source for source in self.picos() if not source.hub]

    def simulators(self) -> list[Source]:
        return [self.on_port(table.port) for table in self._offers if table.kind is Kind.SIMULATOR]

    def all_tables(self, usb_only: bool = False) -> list[Source]:
        """A simulator counts only while there is no device, even a busy or a silent one."""
        offered = [each for each in self._offers.values() if each.kind in _WIRED or not usb_only]
        sources = self.free_picos() + offered
        if any(source.kind in (Kind.USB, Kind.WIFI) for source in sources):
            return [source for source in sources if source.kind is not Kind.SIMULATOR]
        return sources

    def named(self, name: str, usb_only: bool = False) -> Source:
        if not self._hubs:
            raise UserError("--table needs a running `sixfour serve`; without one, give --port")
        try:
            table = table_named(name, self._offers, "is connected")
        except UserError:
            for hub in self._hubs:
                with suppress(UserError):
                    raise DeviceError(hub.call("why_gone", name, str)) from None
            raise
        if usb_only and table.kind not in _WIRED:
            raise UserError(f"'{table.name}' is not on USB, and this works only over USB")
        return self._offers[table]

    def with_log(self, log: str) -> list[Source]:
        """Those of the hubs' tables that keep this log. A free Pico has to be asked."""
        return [source for table, source in self._offers.items() if table.log == log]

    @cached_property
    def _hubs(self) -> list[RunningHub]:
        return [hub for hub in running_hubs(self._folder) if hub.key != self._own_key]

    @cached_property
    def _offers(self) -> dict[OfferedTable, Source]:
        offers = offered_tables(self._hubs).items()
        return {each: Source(each.port, each.kind, hub, each.id, each.name) for each, hub in offers}


def connect(port: str | None, table: str | None = None, usb_only: bool = False) -> Link:
    """The table with that name, or on that port, or else the only one that there is."""
    survey, port = Survey(), (port or "").strip()
    if table is not None:
        return Link(survey.named(table, usb_only).open())
    if port:
        return Link(survey.on_port(port).open())
    return _connect_to_only(survey.all_tables(usb_only))


def connect_to_log(
    log: str, device: str = "", port: str | None = None, folder: Path | None = None
) -> Link:
    """The table that keeps this log, whether a running hub has it, or `port`, or any Pico.

    `device` is its lasting id, if that is known. Raises `DeviceError` if it cannot be reached.
    """
    survey, port = Survey(folder), (port or "").strip()
    for source in survey.with_log(log) + ([survey.on_port(port)] if port else survey.free_picos()):
        with suppress(DeviceError):
            link = Link(source.open())
            if link.hello.get("log") == log and device in ("", link.hello.get("device")):
                return link
            link.close()
    raise DeviceError("its table cannot be reached")


def port_of(table: str) -> str:
    """The port of a running hub's table, for work that needs the cable itself."""
    return Survey().named(table, usb_only=True).port


def simulator_port() -> str | None:
    """The port of the running simulator, if there is just one."""
    simulators = Survey().simulators()
    return simulators[0].port if len(simulators) == 1 else None


def several_tables(sources: list[Source]) -> DeviceError:
    ports = " and ".join(source.port for source in sources if not source.hub)
    names = list_names(source for source in sources if source.hub)
    if not ports:
        return DeviceError(f"there are several tables: {names}; choose one with --table")
    if not names:
        return DeviceError(f"there are scorekeepers on {ports}; choose one with --port")
    return DeviceError(
        f"there are several tables; choose {ports} with --port, or {names} with --table"
    )


def _connect_to_only(sources: list[Source]) -> Link:
    """A free Pico counts as a table only if it answers as one."""
    links: dict[Source, Link] = {}
    failures = []
    with ExitStack() as unwanted:
        for source in sources:
            try:
                if not source.hub:
                    links[source] = unwanted.enter_context(Link(source.open()))
            except DeviceError as failure:
                failures.append(str(failure))
        tables = [source for source in sources if source.hub or source in links]
        if len(tables) > 1:
            raise several_tables(tables)
        if not tables:
            raise DeviceError("\n".join(failures) or NONE_FOUND)
        unwanted.pop_all()
    return links.get(tables[0]) or Link(tables[0].open())
