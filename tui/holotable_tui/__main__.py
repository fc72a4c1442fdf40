"""Lets `python -m holotable_tui` run the command."""

from holotable_tui.cli import main

if __name__ == "__main__":
    main()
