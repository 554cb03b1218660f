"""From a question as people type it to the rulings that answer it.

`spelling` and `lexicon` find the known word behind each typed one, `reading` turns those into
concepts, and `ranking` weighs each ruling's `cues` against them. All data is read on first use.
"""

from .ranking import MAX_QUESTION_LENGTH, find_rulings
from .reading import cards_asked_about

__all__ = ["MAX_QUESTION_LENGTH", "cards_asked_about", "find_rulings"]
