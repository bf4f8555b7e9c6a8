-- One row per outlet, day and story, in the wording seen first and highest. Unscored is NULL.
FROM headlines_among('sightings')
