"""The colours of every board, panel, prompt and mark, as sRGB."""

CHALK, GOLD = "#f6f0e0", "#f2c46c"  # words, and those that stand out
SLATE, FAINT_CHALK = "#141c1e", "#4c5858"  # the scoreboard
BACKING, BORDER, BUTTON, LIT = "#1d1713", "#8a6a36", "#3d3026", "#8a5a1c"
BOX, INSET, MARKED, FAINT = "#22344e", "#16202e", "#3a64a0", "#7c8ea8"  # a score sheet
BRASS, MUTED, WELL = "#d8ae62", "#b5a58c", "#0e0b09"  # over the desktop's picture
BAIZE, OXBLOOD = "#1c7a4c", "#a8281e"  # a pot, and a foul
ALLOWED, REFUSED = "#6ee0ff", "#ff4a3a"
ADVISED = "#ff8ce0"  # the coach's, like no ball and no other mark
