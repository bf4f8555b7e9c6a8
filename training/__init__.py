"""Rebuilds the weights of the `trained` scorer: `python -m training.rebuild`."""
