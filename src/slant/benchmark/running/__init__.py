"""Running a benchmark: the calls that make up what is wanted and not yet stored."""
