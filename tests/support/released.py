"""The releases' own code, to run on today's data: 1.0.0 is commit 9804517, and 1.1.0 is 8c01c98.

Each is kept as an archive, since a shallow clone or a source package has no history to take it
from: `git archive --format=zip COMMIT engine firmware host ':!host/sixfour/web/static'`.
"""

import atexit
import functools
import json
import shutil
import tempfile
from pathlib import Path

from tests.support import micropython
from tests.support.command import sixfour as run_command

_SAMPLES = micropython.ROOT / "tests" / "firmware" / "samples"

_PLAY = """
import json, sys
from scorekeeper import VERSION
assert VERSION == sys.argv[2]
if VERSION == "1.0.0":
    from scorekeeper.journal import Journal
else:
    from scorekeeper.storage.journal import Journal
journal = Journal(sys.argv[1])
warned = journal.found_damage
for entry in json.load(sys.stdin):
    journal.enter(entry)
journal.tidy()
print(json.dumps({
    "game": journal.game.snapshot(undo=True), "last": journal.last, "log": journal.log_id,
    "brightness": journal.brightness, "warned": warned, "set_aside": journal.set_aside(),
}))
"""


@functools.cache
def sources(release="1.0.0"):
    folder = Path(tempfile.mkdtemp(prefix=f"sixfour-{release}-"))
    atexit.register(shutil.rmtree, folder)
    shutil.unpack_archive(_SAMPLES / f"release-{release}.zip", folder)
    return [folder / name for name in ("engine", "firmware", "host")]


def play(folder, entries=(), release="1.0.0"):
    """Start its journal on `folder`, make the entries, and say how things then stand."""
    stdin, path = json.dumps(list(entries)), sources(release)
    return json.loads(micropython.run("-c", _PLAY, folder, release, stdin=stdin, path=path))


def sixfour(*arguments, release="1.0.0"):
    return run_command(*arguments, env={"PYTHONPATH": ":".join(map(str, sources(release)))})
