"""The value of each colour that the art names, in the dark, the light and the high-contrast theme."""

COLOURS = {
    "background": ("#090c16", "#f8f4ea", "#000000"),
    "surface": ("#151b2e", "#fffdf8", "#000000"),
    "foreground": ("#e9edf7", "#1c2233", "#ffffff"),
    "muted": ("#98a3bf", "#565e73", "#e0e0e0"),
    "line": ("#525f8a", "#908a78", "#b0b0b0"),
    "primary": ("#ffd24a", "#1750b5", "#ffff00"),
    "gold": ("#ffd24a", "#8a6100", "#ffff00"),
    "orange": ("#ff9a4d", "#ad4a00", "#ffb000"),
    "red": ("#ff5c64", "#c01c2c", "#ff6060"),
    "pink": ("#ff82cf", "#b0217f", "#ff80ff"),
    "violet": ("#b78cff", "#6a35c2", "#d0a0ff"),
    "blue": ("#62adff", "#1750b5", "#70c0ff"),
    "teal": ("#4be0d8", "#006e73", "#00ffff"),
    "green": ("#6fe07c", "#1d7230", "#40ff40"),
    # For portraits.
    "skin": ("#f0c39a", "#dba678", "#ffd0a0"),
    "fur": ("#a06a3c", "#7d4f28", "#b87840"),
    "snow": ("#e9edf7", "#c3cad9", "#ffffff"),
    "soot": ("#4d587c", "#454c63", "#808080"),
    "pupil": ("#05070d", "#05070d", "#000000"),
}
