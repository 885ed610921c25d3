format: 2
id: guard-destroy
when:
  trigger: infrastructure, or the record of it, is about to be destroyed
  command: [terraform, tofu, terragrunt]
  risk: destroys-data
  unless:
    command: [terraform -help, tofu -help]
do:
  directive: Check `workspace show`, read `plan -destroy`, and go on only if the user asked for exactly that. To rebuild one resource, use `apply -replace=ADDRESS`. Before changing a state, save it with `state pull`.
  guard: ask
  policy: true
