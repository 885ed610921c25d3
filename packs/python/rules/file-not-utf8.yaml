format: 2
id: file-not-utf8
tags: [restates-error]
when:
  trigger: Python reads bytes that are not UTF-8 as text
  output: "UnicodeDecodeError: 'utf-8' codec can't decode byte"
do:
  directive: 'See `od -A d -t x1z -N 32 FILE`: ff fe is UTF-16, 1f 8b gzip, and lone high bytes usually cp1252. errors="ignore" drops data.'
