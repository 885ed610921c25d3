format: 2
id: sqlite-no-such-column
tags: [restates-error]
when:
  trigger: a query names a column that the table lacks
  command: sqlite3
  output: 'no such column:'
do:
  directive: 'Read `.schema TABLE` for every table in the query before you try again: sqlite reports one wrong column at a time, and names in the code often differ from those stored. If the word was meant as text, put it in single quotes.'
