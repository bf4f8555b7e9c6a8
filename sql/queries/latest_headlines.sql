-- One row per story on the latest stored day, in each outlet's own order.
WITH latest_days AS MATERIALIZED (
    SELECT outlet, day FROM day_counts QUALIFY day = max(day) OVER ()
),

latest_sightings AS (
    FROM sightings JOIN latest_days USING (outlet, day)
)

SELECT day, outlet, position, headline, political, inflammatory, negative, bias
FROM headlines_among('latest_sightings')
ORDER BY outlet, scraped_at, position
