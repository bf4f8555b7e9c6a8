-- One row per story on the latest stored day, in each outlet's own order.
WITH latest_sightings AS (
    FROM sightings WHERE day = (SELECT max(day) FROM stored_sightings)
)

SELECT day, outlet, position, headline, political, inflammatory, negative, bias
FROM headlines_among('latest_sightings')
ORDER BY outlet, scraped_at, position
