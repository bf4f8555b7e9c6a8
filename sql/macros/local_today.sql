-- One value: today's date in the configured time zone.
CREATE MACRO local_today() AS (now() AT TIME ZONE (settings() ->> '$.timezone'))::DATE
