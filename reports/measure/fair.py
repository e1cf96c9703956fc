"""What is fair."""


def fair_share(players: int) -> float:
    """Of the wins, for each seat held."""
    return 1 / players
