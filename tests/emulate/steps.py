"""What the steps of every tour do: run the `sixfour` command, and read the pods."""

NEW_GAME = {"N": " 0 __  0", "E": " 0 ->  0", "S": " 0 ^^  0", "W": " 0 <-  0"}


def sixfour(pico, *arguments, **options):
    print("  $ sixfour", *arguments, flush=True)
    printed = pico.use([*pico.sixfour, *arguments, "--port", "PORT"], **options)
    print("    " + printed.strip().replace("\n", "\n    "))
    return printed


def play(pico, *presses):
    """Each is a seat and a key, perhaps with "hold" between, and comes 4 s after the last."""
    for press in presses:
        seat, *hold, key = press.split()
        idle(pico, 4000)
        pico.set_key(seat, key, True)
        pico.run(80)
        if hold:
            idle(pico, 1200, step_ms=300)
        pico.set_key(seat, key, False)
        pico.run(600 if hold else 100)  # the menu is loaded, and reads the log
        report(pico, press)


def idle(pico, ms, step_ms=1000):
    """Let time pass quickly, with only a few passes of the loop after each step."""
    for _ in range(ms // step_ms):
        pico.skip(step_ms)
        pico.run(15)


def expect_score(pico, north_south, east_west):
    """Wait for every pod to show it, each with its own side first."""
    ours, theirs = f"{north_south:2}", f"{east_west:2}"
    wanted = dict.fromkeys("NS", (ours, theirs)) | dict.fromkeys("EW", (theirs, ours))
    deadline = pico.ms + 20_000
    while {seat: (text[:2], text[-2:]) for seat, text in pico.screens().items()} != wanted:
        assert pico.ms < deadline, pico.screens()
        idle(pico, 400, step_ms=400)
    report(pico, "")


def expect(pico, screens):
    pico.until(lambda: pico.screens() == screens, 6000, step_ms=10)
    report(pico, "")


def report(pico, label):
    pods = "  ".join(f"{seat} [{text}]" for seat, text in pico.screens().items())
    print(f"  {label:12}{pods}", flush=True)
