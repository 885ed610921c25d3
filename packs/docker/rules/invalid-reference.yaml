id: invalid-reference
when:
  trigger: docker takes some word for an image name, and it is not one
  command: docker
  output: invalid reference format
do:
  directive: Print the line with its variables expanded. An empty variable, or an unquoted "$PWD" with a space in it, puts another word where the image goes; a real name must be in lower case. Do not retag images before you have checked that.
unproven: Proving the cure needs a Docker engine, and a scenario has none.
