"""A party night's pages: the organiser's, the television's, a player's, and those to print."""

from weakref import WeakKeyDictionary

from sixfour.party.hall.director import Director
from sixfour.web.party import forms, new_night, organiser, public
from sixfour.web.site import Site

_directors: WeakKeyDictionary[Site, Director] = WeakKeyDictionary()


def install(site: Site) -> None:
    if site.hub.is_main:
        director = _directors[site] = Director(site.hub)
        site.hub.spawn(director.run())
        pages = organiser.OrganiserPages(site, director)
        pages.install()
        new_night.NewNight(site, director, pages).install()
        public.PublicPages(site, director).install()
        forms.Forms(site, director).install()


def director_of(site: Site) -> Director:
    return _directors[site]
