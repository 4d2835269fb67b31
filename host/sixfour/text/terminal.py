"""Printing to the terminal, so that text from users and devices stays text."""

from rich.console import Console


def printable(text: str) -> str:
    """`text` with control characters, which could drive the terminal, shown as escapes."""
    return "".join(
        char if char.isprintable() or char == "\n" else char.encode("unicode_escape").decode()
        for char in text
    )


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would raise `SystemExit`, which inside a hub's task ends in a traceback."""
        raise BrokenPipeError


def console(stderr: bool = False) -> Console:
    """A console that reads no markup: style with `rich.text.Text`."""
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)
