format: 2
id: backend-changed
tags: [restates-error]
when:
  trigger: the backend in the configuration differs from the one that this folder was initialised with
  command: [terraform, tofu]
  output: Backend configuration changed
do:
  directive: Use -reconfigure to switch to another existing state. To move this one, back it up with `state pull` and ask before -migrate-state, which can overwrite a state.
