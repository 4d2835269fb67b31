"""Says where the firmware comes from, since an installed package ignores a checkout's edits."""

import importlib.metadata
import json
import os
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from sixfour.device.flash import bundle

_IN_CHECKOUT = {"euchre": "engine", "scorekeeper": "firmware"}


def folder() -> Path:
    """The checkout, or the folder that pip installed the package in."""
    return Path(os.path.commonpath(list(bundle.ROOTS.values())))


def describe() -> list[str]:
    source = folder()
    kind = "checkout" if _is_checkout(source) else "installed package"
    lines = [f"The firmware comes from the {kind} in {source}."]
    here = Path.cwd()
    nearby = next((path for path in (here, *here.parents) if _is_checkout(path)), None)
    checkout = nearby or _installed_from()
    if checkout and checkout.resolve() != source.resolve() and (edited := _differences(checkout)):
        more = f" and {len(edited) - 1} more" if edited[1:] else ""
        lines.append(
            f"Note: {checkout} has changes that are left out, in {edited[0]}{more}. To install"
            " them, run `make flash` there, or `pip install .` again."
        )
    return lines


def _is_checkout(path: Path) -> bool:
    return all(os.path.isdir(path / parent / name) for name, parent in _IN_CHECKOUT.items())


def _installed_from() -> Path | None:
    """The checkout that `pip install .` was run in, which pip records."""
    try:
        record = importlib.metadata.distribution("sixfour-euchre").read_text("direct_url.json")
    except importlib.metadata.PackageNotFoundError:
        return None
    url = urlparse(json.loads(record or "{}").get("url", ""))
    path = Path(url2pathname(url.path))
    return path if url.scheme == "file" and _is_checkout(path) else None


def _differences(checkout: Path) -> list[str]:
    different = []
    for name, data in bundle.sources().items():
        path = f"{_IN_CHECKOUT[name.partition('/')[0]]}/{name}"
        if not (checkout / path).is_file() or bundle.read_source(checkout / path) != data:
            different.append(path)
    return different
