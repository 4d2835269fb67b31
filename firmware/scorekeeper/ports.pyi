"""What the app is handed. On a Pico these are `machine`, `time`, `gc` and the USB port."""

from typing import Any, Generator, Protocol, TypeAlias, TypeVar  # noqa: UP035

_Result = TypeVar("_Result")
Passes: TypeAlias = Generator[None, None, _Result]  # work that yields to the loop between its steps

class Machine(Protocol):
    @property
    def Pin(self) -> Any: ...
    @property
    def SoftSPI(self) -> Any: ...
    @property
    def PWM(self) -> Any: ...
    @property
    def ADC(self) -> Any: ...

class Keypad(Protocol):
    def read_keys(self) -> int:
        """A bit for each key that is down, leftmost lowest; or `NOISE`, or `UNPLUGGED`."""

class Display(Protocol):
    """One with no lights of its own sets `points_are_lights`, and shows them on its points."""

    def show(self, digits: bytearray, lights: int, level: int, /) -> None:
        """Eight bytes of segments and a bit for each light, from the left. `DARK` is off."""

class Clock(Protocol):
    def ticks_ms(self) -> Any: ...
    def ticks_diff(self, later: Any, earlier: Any, /) -> int: ...
    def sleep_ms(self, ms: int, /) -> None: ...
    def sleep_us(self, us: int, /) -> None: ...

class Heap(Protocol):
    def collect(self) -> object: ...
    def mem_free(self) -> int: ...

class Serial(Protocol):
    """Neither call may wait."""

    def read(self) -> bytes:
        """Some of the bytes that have arrived, or none."""

    def write(self, data: bytes) -> int:
        """Send what fits, and return how many bytes that was."""

class Radio(Protocol):
    """The Wi-Fi link, as the loop and the menu see it."""

    on: bool

    def step(self, elapsed: int, busy: bool, worked: bool) -> None: ...
    def state(self) -> str: ...
    def switch(self, on: bool) -> None: ...
    def report(self) -> dict[str, object]: ...
    def close(self) -> None: ...
