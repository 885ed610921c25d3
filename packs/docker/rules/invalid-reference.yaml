id: invalid-reference
tags: [restates-error]
when:
  trigger: docker takes some word for an image name, and it is not one
  command: docker
  output: invalid reference format
do:
  directive: An empty variable, or an unquoted "$PWD" with a space, puts another word where the image goes. Print the line expanded.
unproven: Proving the cure needs a Docker engine, and a scenario has none.
