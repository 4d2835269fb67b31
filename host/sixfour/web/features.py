"""Everything that a hub's site does. Each adds its own routes, jobs and commands."""

from sixfour.web import party, wifi
from sixfour.web.history import corrections, importing, statistics
from sixfour.web.manage import routes as manage
from sixfour.web.phone import routes as phone
from sixfour.web.phone import rules
from sixfour.web.scoreboard import routes as scoreboard
from sixfour.web.seating import routes as seating

FEATURES = (
    scoreboard.install,
    manage.install,
    statistics.install,
    corrections.install,
    importing.install,
    seating.install,
    wifi.install,
    phone.install,
    rules.install,
    party.install,
)
