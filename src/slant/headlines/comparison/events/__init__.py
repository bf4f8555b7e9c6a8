"""Groups headlines about one event, across outlets and a few days."""
