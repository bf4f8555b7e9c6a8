-- One row per benchmark, the one with the newest answer first.
SELECT benchmark, count(answered_at) AS answer_count
FROM benchmarks
LEFT JOIN answers USING (benchmark)
GROUP BY benchmark, recorded_at
ORDER BY max(answered_at) DESC NULLS LAST, recorded_at DESC, benchmark
