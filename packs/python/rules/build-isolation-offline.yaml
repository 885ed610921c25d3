format: 2
id: build-isolation-offline
tags: [restates-error]
when:
  trigger: pip cannot fetch a project's build tools
  command: [pip install, python -m pip install]
  output:
    - pip subprocess to install build dependencies did not run successfully
    - × installing build dependencies did not run successfully
do:
  directive: pip downloads its build tools each time. With no index, add --no-build-isolation if this environment has them; --no-deps does not help.
