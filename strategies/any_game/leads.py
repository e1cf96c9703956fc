"""What a point of lead is worth to a search: the chance of winning that it has brought in the
same playouts. So scores may be in any unit, and count for nothing where they decide nothing."""

from sim.engine import kernel

LEAD_WEIGHT = 2.0  # against 1 for the win itself, which is truer but far noisier
TIE_BREAK = 1e-6  # so that the lead still decides when no win is at stake


@kernel
def lead_rate(wins_by_leads: float, leads_squared: float) -> float:
    """In wins, from those two sums of products."""
    return LEAD_WEIGHT * (max(wins_by_leads, 0.0) + TIE_BREAK) / max(leads_squared, 1.0)
