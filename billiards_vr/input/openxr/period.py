"""The display's own period, which a runtime hides from a game that is late."""


def display_period(known: float, predicted: float) -> float:
    """The display's period, given the one `known` so far and the runtime's prediction.

    While a runtime makes up missed frames, it predicts a multiple of the period. Any other change
    is a new refresh rate.
    """
    if not (known and predicted):
        return known or predicted
    times = predicted / known
    return known if round(times) >= 2 and abs(times - round(times)) < 0.1 else predicted
