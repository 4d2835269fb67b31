"""Starts the Wi-Fi listener with the hub. It has a port of its own, and no page."""

from sixfour.hub.links.wifi import listen
from sixfour.web.site import Site


def install(site: Site) -> None:
    if site.hub.is_main:
        site.hub.spawn(listen(site.hub))
