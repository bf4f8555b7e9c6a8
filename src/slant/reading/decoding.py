"""Bytes as people save them, turned into text."""


def decode(data: bytes) -> str:
    """By its byte-order mark, else as UTF-8, else as Windows-1252.

    Statistical detectors misread short files: one takes a UTF-8 "€200m" for Windows-1252.
    """
    from bs4.dammit import UnicodeDammit  # Slow to import, and only users' files need it.

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
