format: 2
id: sqlite-no-such-column
tags: [restates-error]
when:
  trigger: a query names a column that the table lacks
  command: sqlite3
  output: 'no such column:'
do:
  directive: 'Read `.schema TABLE` for every table in the query: sqlite reports one wrong column at a time. If the word is meant as text, use single quotes.'
