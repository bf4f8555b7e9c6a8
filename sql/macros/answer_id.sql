-- One name for an answer that gives nothing away, and that no spreadsheet takes for a number.
CREATE MACRO answer_id(benchmark, model, prompt, repeat) AS
'answer-' || left(md5(json_array(benchmark, model, prompt, repeat)), 16)
