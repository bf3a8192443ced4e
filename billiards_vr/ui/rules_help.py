"""A page of rules for each game with a referee."""

_SNOOKER = (
    ("Pot a red", "1 point. Then you are on a colour"),
    ("Pot a colour", "It comes back, and you are on a red"),
    ("", "Yellow 2, green 3, brown 4,"),
    ("", "blue 5, pink 6, black 7 points"),
    ("Nominate", "Just aim at the colour"),
    ("No reds left", "Pot the colours, from the yellow up"),
    ("A foul", "Gives the other player 4 to 7 points"),
    ("In-off", "Cue ball potted: play from the D"),
    ("Free ball", "Blocked after a foul? Play any ball"),
    ("Foul and a miss", "The balls may be put back for a retry"),
    ("Touching ball", "Play away, and do not move it"),
    "When the last black is down, the higher score wins.",
)
_FOULS_AT_POOL = (
    ("And then", "Sink a ball, or reach a rail"),
    ("A scratch", "Sinking the cue ball. It is a foul"),
    ("A foul", "Gives the other player ball in hand"),
    ("Ball in hand", "Put the cue ball where you like"),
)
_THE_LOWEST_FIRST = (
    ("Each shot", "Hit the lowest ball first"),
    *_FOULS_AT_POOL,
    ("Three fouls in a row", "Lose the rack"),
    ("A push out", "After the break, you may hit anything."),
    ("", "The other player picks who goes next"),
)
_CALLING = (
    ("A called pot", "Keeps your turn"),
    ("An obvious pot", "Is called for you, by your aim"),
)
RULES: dict[str, tuple[str | tuple[str, str], ...]] = {
    "eight-ball": (
        "Sink your group, solids or stripes, and then the 8.",
        ("Your group", "That of your first pot after the break"),
        ("Each shot", "Hit one of your own first"),
        *_FOULS_AT_POOL,
        *_CALLING,
        ("The kitchen", "The end that you break from"),
        "The 8 loses if it goes down early, uncalled or on a foul.",
        "A match's bar rules can change some of this.",
    ),
    "nine-ball": (
        "Whoever sinks the 9 wins, even on the break.",
        ("Sink any ball", "And you shoot again"),
        *_THE_LOWEST_FIRST,
    ),
    "ten-ball": ("Whoever sinks the 10, as the last ball, wins.", *_CALLING, *_THE_LOWEST_FIRST),
    "snooker": _SNOOKER,
    "six-red": _SNOOKER,
    "blackball": (
        "Pot all of your colour, and then the black.",
        ("The break", "Pot, or send two past the middle"),
        ("Your colour", "The first that you pot after the break"),
        ("Each shot", "Hit your own colour first"),
        ("And then", "Pot a ball, or reach a cushion"),
        ("Their ball alone", "Is a foul, if you pot it"),
        ("After a foul", "One free shot, at any ball"),
        ("Touching ball", "Play away, and do not move it"),
        "The black loses if it goes down early, or on a foul.",
    ),
    "straight-pool": (
        "Every ball is a point. The first to the target wins.",
        ("Each shot", "Call any ball, and its pocket"),
        ("An obvious pot", "Is called for you, by your aim"),
        ("Uncalled balls", "Come back, and your turn ends"),
        ("One ball left", "The other fourteen are racked"),
        ("The break", "Cue ball and two more to a rail"),
        ("A bad break", "Costs 2 points"),
        ("A foul", "Costs 1 point"),
        ("Three in a row", "Cost 15 more, and you break again"),
    ),
    "three-cushion": (
        "Hit both other balls with your own, for a point.",
        ("Three cushions", "Before yours hits the second ball"),
        ("In any order", "The same cushion may count again"),
        ("Your ball", "Player 1's is white, player 2's yellow"),
        ("The first shot", "Must hit the red first"),
        ("A miss or a foul", "Ends your inning, and costs nothing"),
        ("Touching balls", "Play away, or have them spotted"),
        "If the starter finishes first, the other gets an inning.",
    ),
    "cutthroat": (
        "The last player with a ball on the table wins.",
        ("Your balls", "1 to 5, 6 to 10, or 11 to 15"),
        ("Each shot", "Hit someone else's ball first"),
        ("Sink any ball", "And you shoot again"),
        ("None left", "You are out, unless a foul helps you"),
        ("A foul", "Each of the others gets a ball back"),
        ("A scratch", "Also gives ball in hand, in the kitchen"),
    ),
}
"""Each line is a sentence, or a heading and what follows from it."""
