"""The layout on a board. It is a file beside the saved games, so an upgrade keeps it."""

from sixfour import layouts
from sixfour.device.flash.repl import BoardError, Repl
from sixfour.errors import UserError

PATH = "/sixfour.layout"


def read(board: Repl) -> layouts.Layout | None:
    stored = board.read(PATH)
    try:
        return None if stored is None else layouts.from_stored(stored)
    except UserError as error:
        raise UserError(
            f"the board's layout cannot be used: {error}. Replace it with"
            " `sixfour flash --layout NAME|FILE`"
        ) from error


def check_own_files(board: Repl, layout: layouts.Layout) -> None:
    """Refuse a layout that names a builder's class, unless the board has that class's module."""
    class_paths = _class_paths(layout)
    names = {*board.sizes_in("/"), *board.sizes_in("/lib")} if class_paths else set()
    for class_path in class_paths:
        module = class_path.partition(".")[0]
        if not names & {module, module + ".py", module + ".mpy"}:
            raise UserError(
                f"the layout names {class_path}, but the board has no {module}.py. Copy it first,"
                f" with `mpremote cp {module}.py :`"
            )


def import_own_classes(board: Repl, layout: layouts.Layout) -> None:
    """With the new build imported, since a builder's class may use the firmware's modules."""
    board.run("sys.path[:] = ['.frozen', '', '/lib']")
    for class_path in _class_paths(layout):
        module, _, name = class_path.rpartition(".")
        try:
            board.run(f"from {module} import {name}")
        except BoardError as error:
            raise UserError(
                f"the layout names {class_path}, which the board cannot import:\n{error.traceback}"
            ) from error


def _class_paths(layout: layouts.Layout) -> list[str]:
    parts = [part for pod in layout.pods for part in pod.parts()]
    return sorted({part.class_path for part in parts if isinstance(part, layouts.Own)})
