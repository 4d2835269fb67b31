from tests.host.party.nights import hasty_charts  # noqa: F401
