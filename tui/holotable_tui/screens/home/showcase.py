"""The picture beside the home screen's menu. It needs both games' drawings, so it comes a frame later."""

from holotable_core.albums.album import Album
from holotable_core.engine.events import Player
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_saves.library.dailies import Dailies
from holotable_tui.albums.binder import draw_cover
from holotable_tui.drawing.calendar import draw_last_week
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.seating import draw_seating
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.screens.home.places import ALBUM, DAILY, FRIENDS, NUMBERED, Place
from holotable_tui.table.recap import draw_recap

_FRIENDS = [Player(name) for name in (Message("Luke"), Message("Leia"), Message("Han"), Message("Lando"))]


def draw_showcase(
    picture: Canvas, caption: Canvas, place: Place, album: Album | None, dailies: Dailies | None
) -> None:
    about, uis = place.about, list(GAME_UIS.values())
    if isinstance(place.subject, Game):
        about = GAME_UIS[place.subject.name].pitch
        GAME_UIS[place.subject.name].poster(picture)
    elif place.subject:
        draw_recap(picture, place.subject)
    elif place is ALBUM:
        draw_cover(picture, album)
    elif place is DAILY:
        if dailies:
            draw_last_week(picture, dailies)
    elif place is FRIENDS:
        draw_seating(picture, _FRIENDS)
    else:
        uis[NUMBERED.index(place) % len(uis)].poster(picture)
    caption.centre(0, about, "bold foreground")
