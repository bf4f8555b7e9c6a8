-- One row per outlet, day and wording, with the event that it is about and that event's first day.
SELECT event_id, event_day, outlet, day, text_id
FROM stored_event_members
SEMI JOIN groupings USING (day, grouped_at)
