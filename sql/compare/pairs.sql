-- One row per event that both outlets covered, with each one's first scored headline.
-- The widest gap comes first.
WITH firsts AS MATERIALIZED (
    SELECT
        *,
        coalesce(p_political + p_inflammatory + p_negative, bias) AS expected_bias
    FROM compared_headlines($a, $b, $since, $until)
    WHERE event_id IS NOT NULL AND bias IS NOT NULL
    QUALIFY row_number() OVER (PARTITION BY event_id, outlet ORDER BY day, position, text_id) = 1
)

SELECT
    least(a.day, b.day) AS day,
    a.headline AS headline_a,
    b.headline AS headline_b,
    a.bias AS bias_a,
    b.bias AS bias_b,
    a.expected_bias - b.expected_bias AS gap,
    event_id
FROM (FROM firsts WHERE outlet = $a) AS a
JOIN (FROM firsts WHERE outlet = $b) AS b USING (event_id)
ORDER BY abs(gap) DESC, event_id
LIMIT $limit
