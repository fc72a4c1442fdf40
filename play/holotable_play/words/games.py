"""How each game is put into words."""

from holotable_play.words.defi import DEFI_WORDS
from holotable_play.words.path import PATH_WORDS

GAME_WORDS = {words.game.name: words for words in (DEFI_WORDS, PATH_WORDS)}
