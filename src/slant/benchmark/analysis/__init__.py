"""What a benchmark's answers and judgments show: the tables of `benchmark stats`."""
