-- One row per page that is kept for this outlet, oldest first.
SELECT DISTINCT day, source, scraped_at, url, page, content_type
FROM fetches
WHERE outlet = $outlet AND page IS NOT NULL
ORDER BY scraped_at
