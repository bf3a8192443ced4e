"""The pages by which the player came to this one, so that Back and Esc can retrace them."""

from billiards_vr.ui.actions import HELP_PAGES, Page

QUESTIONS = (Page.SURE, Page.NAME, Page.NEW_KEY, Page.KNOCKS)
"""Going back skips them, so that nothing is asked twice."""

_LISTS_OF_GAMES = {Page.NEW_GAME, Page.OTHER_TABLES}
# Each leads to the page that it belongs under, so going back from there must not return to it.
_UPWARD = {(Page.INVITE, Page.ROOM), *((Page.MATCH, games) for games in _LISTS_OF_GAMES)}


class PageTrail:
    def __init__(self) -> None:
        self.pages: list[Page] = []

    def note(self, before: Page | None, after: Page | None) -> None:
        """The menu has gone from one page to another. None is a closed menu."""
        if before is None or after in (None, Page.MAIN):
            self.pages.clear()
        elif after in self.pages:
            del self.pages[self.pages.index(after) :]
        elif not (before in QUESTIONS or (before, after) in _UPWARD or _are_tabs(before, after)):
            self.pages.append(before)


def _are_tabs(*pages: Page | None) -> bool:
    """Whether they are all the same page, or tabs of one page."""
    return any(set(pages) <= tabs for tabs in ({pages[0]}, HELP_PAGES, _LISTS_OF_GAMES))
