-- One row per headline seen in one scrape or import.
WITH revisions AS (
    SELECT DISTINCT outlet, day, scraped_at, revision FROM stored_sightings WHERE revision > 0
)

-- A kept page that was read again counts by its latest reading alone.
SELECT seen.* EXCLUDE (revision)
FROM stored_sightings AS seen
ANTI JOIN revisions AS later
    ON later.outlet = seen.outlet
    AND later.day = seen.day
    AND later.scraped_at = seen.scraped_at
    AND later.revision > seen.revision
