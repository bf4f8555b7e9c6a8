-- One row: the number under which this scrape's rows are stored when its page is read again.
SELECT coalesce(max(revision) + 1, 0) AS revision
FROM stored_sightings
WHERE outlet = $outlet AND day = $day AND scraped_at = $scraped_at
