id: build-needs-context
tags: [restates-error]
when:
  trigger: docker build is given no context folder
  command:
    - docker build
    - docker buildx build
  output: requires 1 argument
do:
  directive: End the line with the context folder, usually `.`, and name the Dockerfile with -f. COPY paths are relative to the context, so do not assume that it is the Dockerfile's own folder.
unproven: Proving the cure needs a Docker engine, and a scenario has none.
