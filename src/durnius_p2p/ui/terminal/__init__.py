"""The full-screen table. Each scene is drawn afresh on a grid of cells, which urwid puts on the terminal."""
