"""Turns headlines into traits: the embedders, the anchor scorers and the trained ones."""
