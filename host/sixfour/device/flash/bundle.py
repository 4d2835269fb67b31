"""The firmware as the board gets it: the modules that main.py uses, precompiled, in one file."""

import hashlib
import subprocess
import tempfile
from dataclasses import dataclass, field
from modulefinder import ModuleFinder
from pathlib import Path, PurePosixPath

import euchre
import scorekeeper
from scorekeeper.storage.files import BLOCK
from sixfour.errors import SixfourError

# The folder that holds each package.
ROOTS = {package.__name__: Path(package.__path__[0]).parent for package in (euchre, scorekeeper)}
_LOADER = "scorekeeper/loader"


@dataclass(frozen=True)
class Bundle:
    main: bytes
    files: dict[str, bytes]  # the modules, by path: .mpy files, or .py where nothing compiles them
    editable: dict[str, bytes] = field(default_factory=dict)  # plain copies, for `--source`

    @property
    def compiled(self) -> bool:
        return all(path.endswith(".mpy") for path in self.files)

    @property
    def modules(self) -> list[str]:
        return [module_name(path) for path in self.files if not path.startswith(_LOADER + ".")]

    @property
    def on_board(self) -> dict[str, bytes]:
        """The files in a build's folder. `scorekeeper.loader` describes them."""
        index: dict[str, str] = {}
        found, contents = {}, b""
        for name, data in self.files.items():
            path = PurePosixPath("/", name)
            if name.startswith(_LOADER + "."):
                found[path.name] = data
            else:
                index |= {str(folder): "-" for folder in path.parents}
                index[str(path)] = f"{len(contents)},{len(data)}"
                contents += data
        text = "".join(f"{path} {place}\n" for path, place in index.items()).encode()
        return {**found, "modules": b"sixfour modules 2 %d\n" % len(text) + text + contents}

    @property
    def blocks(self) -> int:
        """What the build takes of the flash. A folder takes two, and littlefs links the rest."""
        folders = 1 + len({PurePosixPath(path).parent for path in self.editable})
        files = [*self.on_board.values(), *self.editable.values()]
        return 2 * folders + sum(len(data) // (BLOCK - 8) + 1 for data in files)

    @property
    def size(self) -> int:
        return sum(map(len, [*self.on_board.values(), *self.editable.values()]))

    @property
    def name(self) -> str:
        """The version, and a digest that tells apart two builds of it."""
        digest = hashlib.sha256(repr(sorted(self.files.items())).encode())
        return f"{scorekeeper.VERSION}-{digest.hexdigest()[:8]}"


class _NoCompiler(Exception):
    """mpy-cross is a native program, and some computers have no build of it."""


def build(editable: bool = False) -> Bundle:
    plain = sources()
    paths = [*map(Path, plain), Path(_LOADER + ".py")]
    try:
        with tempfile.TemporaryDirectory() as scratch:
            output = Path(scratch) / "module.mpy"
            files = {each.with_suffix(".mpy").as_posix(): _compile(each, output) for each in paths}
    except _NoCompiler:
        files = {each.as_posix(): read_source(ROOTS[each.parts[0]] / each) for each in paths}
    return Bundle(read_source(_main_py()), files, plain if editable else {})


def sources() -> dict[str, bytes]:
    """The source of each module that main.py uses, by its path on the board."""
    paths = _sources_used_by(_main_py())
    return {path.as_posix(): read_source(ROOTS[path.parts[0]] / path) for path in paths}


def module_name(path: str) -> str:
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def read_source(source: Path) -> bytes:
    return source.read_text(encoding="utf-8").encode()  # as text, for a checkout with CRLF


def _main_py() -> Path:
    in_wheel = Path(__file__).parents[2] / "board" / "main.py"
    return in_wheel if in_wheel.exists() else ROOTS["scorekeeper"] / "main.py"


def _sources_used_by(main: Path) -> list[Path]:
    finder = ModuleFinder([str(root) for root in ROOTS.values()])
    try:
        finder.run_script(str(main))
    except SyntaxError as error:
        raise SixfourError(f"{error.filename}, line {error.lineno}: {error.msg}") from error
    paths = []
    for name in sorted(finder.modules):
        if root := ROOTS.get(name.partition(".")[0]):
            path = Path(*name.split("."))
            paths.append(
                path / "__init__.py" if (root / path).is_dir() else path.with_suffix(".py")
            )
    return paths


def _compile(source: Path, output: Path) -> bytes:
    # `-s` is the name in tracebacks. The board holds the module's name anyway, so it is free.
    module = ".".join(source.with_suffix("").parts)
    arguments = ["-o", output, "-s", module, ROOTS[source.parts[0]] / source]
    try:
        import mpy_cross  # type: ignore[import-untyped]

        compiler = mpy_cross.run(*map(str, arguments), stderr=subprocess.PIPE, text=True)
    except (ImportError, OSError, SystemExit) as error:  # it exits if its program is missing
        raise _NoCompiler from error
    _, complaint = compiler.communicate()
    if compiler.returncode:
        raise SixfourError(f"mpy-cross cannot compile {source}:\n{complaint.strip()}")
    return output.read_bytes()
