-- One row per outlet and day of the `wanted_days` that has no headline.
FROM wanted_days ANTI JOIN stored_sightings USING (outlet, day) ORDER BY outlet, day
