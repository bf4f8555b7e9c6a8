-- One row per benchmark, as last recorded.
FROM stored_benchmarks
QUALIFY row_number() OVER (PARTITION BY benchmark ORDER BY recorded_at DESC) = 1
