"""A link as a QR code."""

from functools import lru_cache

from holotable_play.art.grids import Grid


@lru_cache(maxsize=4)
def qr_code(link: str, rows: int) -> Grid:
    """Dark on light in every theme, with as much of a margin as those rows allow. Empty if none does."""
    import segno  # Slow to import, and only a lobby needs it.

    code = segno.make_qr(link, "l")
    margin = min(4, rows - (len(code.matrix) + 1) // 2)
    modules = code.matrix_iter(border=margin) if margin > 0 else ()
    return [["pupil" if is_dark else "snow" for is_dark in row] for row in modules]
