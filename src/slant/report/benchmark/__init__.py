"""The parts of the report that are about benchmarks."""
