"""Judges against people's labels: how often they agree, and estimates corrected by them."""
