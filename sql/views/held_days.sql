-- One row per outlet and day that has any headline.
SELECT outlet, day, count(*) AS sighting_rows FROM stored_sightings GROUP BY outlet, day
