"""Numbers and counts as sentences write them."""

import math


def number(value: float, digits: int = 3) -> str:
    if math.isnan(value):
        return "–"
    if 10**digits <= abs(value) < 1e9:
        return f"{value:,.0f}".replace("-", "−")
    figures, _, power = f"{value:.{digits}g}".partition("e")
    return (f"{figures}e{int(power)}" if power else figures).replace("-", "−")


def percent(share: float) -> str:
    return "–" if math.isnan(share) else f"{share:.1%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]
