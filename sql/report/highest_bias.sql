-- One row per headline: each outlet's few with the highest bias, and among equals the surest.
WITH seen AS (
    FROM sightings WHERE outlet IN $outlets AND day BETWEEN $since AND $until
)

SELECT
    outlet,
    min(day) AS day,
    headline,
    bias,
    strength(bias, p_political, p_inflammatory, p_negative) AS certainty
FROM headlines_among('seen')
WHERE bias > 0
GROUP BY outlet, headline, bias, certainty
QUALIFY row_number() OVER (PARTITION BY outlet ORDER BY certainty DESC, headline) <= $limit
ORDER BY outlet, certainty DESC, headline
