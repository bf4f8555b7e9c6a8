-- One row per attempt to get or read an outlet's page, with its failure if it had one.
FROM stored_fetches
