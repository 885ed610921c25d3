format: 3
id: wrapper-not-used
when:
  trigger: Maven or Gradle is not installed, and the project has a wrapper
  command: [mvn, gradle]
  output:
    - 'command not found: {name}'  # first, or the next would capture `zsh:1`
    - '{name}: command not found'
  if: {file: '{name}w'}
do:
  directive: Run the project's own ./{name}w with the same arguments; it fetches the version that the build is written for. Do not install {name} from the system's packages, which is often years older.
unproven: The wrapper downloads its program.
