format: 2
id: json-extra-data
tags: [restates-error]
when:
  trigger: Python finds more after the first JSON value
  output: 'JSONDecodeError: Extra data'
do:
  directive: 'If it stops at the start of line 2, this is JSON Lines: parse each line. Otherwise read the values in turn with `json.JSONDecoder().raw_decode`.'
