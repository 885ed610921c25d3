format: 2
id: backend-changed
when:
  trigger: the backend in the configuration differs from the one that this folder was initialised with
  command: [terraform, tofu]
  output: Backend configuration changed
do:
  directive: Decide which was meant. To switch to another environment's existing state, use -reconfigure. To move this state, back it up with `state pull` and ask before -migrate-state. The wrong one overwrites a state, or plans to create everything again.
