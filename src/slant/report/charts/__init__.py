"""The kinds of figure. Each knows how to draw itself at any width, and nothing of the data."""
