format: 2
id: file-not-utf8
tags: [restates-error]
when:
  trigger: Python reads bytes that are not UTF-8 as text
  output: "UnicodeDecodeError: 'utf-8' codec can't decode byte"
do:
  directive: 'Look at the first bytes with `od -A d -t x1z -N 32 FILE`: ff fe is UTF-16, 1f 8b is gzip, and lone high bytes are usually cp1252. Open it as what it is. Do not pass errors="ignore", which drops data without a word.'
