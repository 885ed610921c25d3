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
  directive: See the shape with `jq -c 'limit(20; paths)'`. An array needs `.[]` before a key, and a string that holds JSON needs fromjson. `?` only hides the error.
