-- One row per outlet that is switched on in the settings.
SELECT key AS outlet FROM json_each(settings() -> '$.outlets') WHERE (value ->> 'enabled')::BOOLEAN
