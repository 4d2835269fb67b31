"""QR codes, always dark on light, since some cameras cannot read the reverse."""

import segno
from rich.text import Text

from sixfour.listening import other_addresses_advice

# Android sends even local traffic over mobile data while its Wi-Fi has no internet.
WIFI_ADVICE = (
    "Page will not open? If the phone says that the Wi-Fi has no internet, choose to stay"
    " connected, or turn mobile data off."
)
_QUIET_MODULES = 4


def terminal_qr(url: str, ascii_only: bool) -> Text:
    """The code, and under it what to try if a phone cannot open its page."""
    rows = [list(row) for row in segno.make_qr(url).matrix_iter(border=_QUIET_MODULES)]
    if ascii_only:
        lines = ["".join("##" if dark else "  " for dark in row) for row in rows]
    else:
        pairs = zip(rows[::2], [*rows[1::2], rows[0]], strict=False)
        lines = ["".join(" ▄▀█"[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    code = [Text(line, "black on bright_white") for line in lines]
    advice = (WIFI_ADVICE, other_addresses_advice(url))
    return Text("\n").join([*code, *(Text(each) for each in advice if each)])


def svg_qr(url: str) -> str:
    """An `<svg class="qr">` element that fills the width that it is given."""
    svg = segno.make_qr(url).svg_inline(
        border=_QUIET_MODULES, light="#fff", omitsize=True, svgclass="qr", lineclass=None
    )
    return svg.replace("<svg", '<svg role="img" aria-label="QR code"', 1)
