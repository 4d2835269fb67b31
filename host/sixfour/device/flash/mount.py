"""Runs this computer's firmware on a board through `mpremote mount`, and installs nothing."""

from collections.abc import Callable

from sixfour.device.flash import bundle, origin
from sixfour.device.flash.repl import BoardError, take_over
from sixfour.errors import DeviceError

# A mount turns Ctrl-C back on, and Ctrl-C inside a save would commit half a file.
_START = """
import micropython, os, sys
micropython.kbd_intr(-1)
os.chdir("/")
sys.path[:] = [".frozen"]
scorekeeper.pico.run_for_developer()
"""


def run(port: str, say: Callable[[str], None], show: Callable[[bytes], None]) -> None:
    """Until Ctrl-C or an error. The board then restarts into the firmware that is installed."""
    modules = [bundle.module_name(path) for path in bundle.sources()]
    folder = origin.folder()
    with take_over(port) as board:
        name = board.check_micropython().board.name
        say(f"Loading {len(modules)} modules from {folder} into the {name}.")
        try:
            # The mount shares the serial line, so it must end before the loop reads that line.
            with board.mounted(folder) as remote:
                roots = [root.relative_to(folder).parts for root in bundle.ROOTS.values()]
                path = ["/".join([remote, *parts]) for parts in roots]
                board.run(f"import gc; gc.threshold(32_000); sys.path[:] = {path!r}")
                for module in modules:
                    board.run("import " + module)
            say("Running, with a score of its own. Ctrl-C stops it.")
            board.follow(_START, show)
        except BoardError as error:
            raise DeviceError(f"the firmware stopped:\n{error.traceback}") from error
