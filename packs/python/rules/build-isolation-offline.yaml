format: 2
id: build-isolation-offline
when:
  trigger: pip cannot fetch a project's build tools
  command: [pip install, python -m pip install]
  output:
    - pip subprocess to install build dependencies did not run successfully
    - × installing build dependencies did not run successfully
do:
  directive: If no index is reachable, and this environment has the tools that [build-system] requires, add --no-build-isolation to the same pip command. Do not remove [build-system] from the project, and do not expect --no-deps to help.
  because: pip builds in an empty environment, and downloads its tools there each time.
