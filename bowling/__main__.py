"""`python -m bowling ROLL...` prints the score board, then the running totals."""

import argparse
import json
import sys
from collections.abc import Sequence
from typing import NoReturn

from bowling.game import DeliveryError, Game


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"bowling: {' '.join(message.splitlines())}\n")


def main(arguments: Sequence[str] | None = None) -> int:
    about = "Print a ten-pin score board, then its running totals."
    parser = _Parser(prog="python -m bowling", description=about, allow_abbrev=False)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("rolls", nargs="*", metavar="ROLL", help="0 to 10, or x, / or -")
    options, game = parser.parse_intermixed_args(arguments), Game()
    for number, roll in enumerate(options.rolls, 1):
        try:
            game.bowl(roll)
        except DeliveryError as error:
            parser.error(f"roll {number} ({roll}): {error}")
    if options.json:
        sheet = {"board": game.board, "totals": game.totals, "score": game.score}
        print(json.dumps({**sheet, "finished": game.is_finished}))
    else:
        print(game.board)
        print(*game.totals)
    return 0


if __name__ == "__main__":
    sys.exit(main())
