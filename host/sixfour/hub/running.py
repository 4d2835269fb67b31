"""Runs jobs side by side, and until Ctrl-C."""

import asyncio
import signal
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

Result = TypeVar("Result")

_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def new_event_loop() -> asyncio.AbstractEventLoop:
    """The selector loop, on every system.

    Windows's default loop closes a listening socket after any error in accept, and stops reading
    UDP after one ICMP reply. This one does neither, but there it holds only 512 sockets.
    """
    loop = asyncio.SelectorEventLoop()
    loop.set_exception_handler(_report_unless_connection_error)
    return loop


def _report_unless_connection_error(
    loop: asyncio.AbstractEventLoop, context: dict[str, Any]
) -> None:
    """A phone that resets its connection before it is accepted is not worth a traceback."""
    if not isinstance(context.get("exception"), ConnectionError):
        loop.default_exception_handler(context)


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C, a kill or a closed terminal cancels `work` where it next waits, never mid-save."""

    async def main() -> None:
        loop = asyncio.get_running_loop()
        task = loop.create_task(work)
        for number in _STOP_SIGNALS:
            try:
                loop.add_signal_handler(number, task.cancel)
            except NotImplementedError:  # Windows
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
        with suppress(asyncio.CancelledError):
            await task

    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(main())


async def together(*jobs: Coroutine[Any, Any, None]) -> None:
    """Run the jobs until one ends or fails. The rest are cancelled, and have tidied up."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def in_thread(job: Callable[[], Result]) -> Result:
    """Unlike `asyncio.to_thread`, a job that is stuck does not keep the command from ending."""
    outcome: Future[Result] = Future()
    outcome.set_running_or_notify_cancel()

    def work() -> None:
        try:
            outcome.set_result(job())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(outcome)
