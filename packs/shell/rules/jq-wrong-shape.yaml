format: 2
id: jq-wrong-shape
tags: [restates-error]
when:
  trigger: a jq filter does not fit the shape of the data
  command: jq
  output:
    - '): Cannot index '
    - '): Cannot iterate over '
do:
  directive: See the shape first, with `jq -c 'limit(20; paths)' FILE`. An array needs `.[]` or `map(...)` before a key, a null comes from a key that is not there, and a string that holds JSON needs fromjson. Do not add `?`, which turns the error into empty output.
