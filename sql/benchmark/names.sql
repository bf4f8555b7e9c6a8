-- One row per benchmark: its name.
SELECT benchmark
FROM benchmarks
