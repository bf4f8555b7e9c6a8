-- One row per outlet that has been scraped, with the first day on which that was tried.
SELECT outlet, min(day) AS first_day FROM fetches WHERE source = 'live' GROUP BY outlet
