format: 2
id: json-extra-data
tags: [restates-error]
when:
  trigger: Python finds more after the first JSON value
  output: 'JSONDecodeError: Extra data'
do:
  directive: 'If it stops at the start of line 2, this is JSON Lines: parse each line by itself. Otherwise values were appended to one file, or log text is mixed in: look at that position, and read them in turn with `json.JSONDecoder().raw_decode`. Do not keep only the first value, or edit the data.'
