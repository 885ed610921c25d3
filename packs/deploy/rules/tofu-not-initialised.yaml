format: 2
id: tofu-not-initialised
tags: [obvious-fix]
when:
  trigger: OpenTofu has not installed the modules, providers or backend of this folder
  command: tofu
  output:
    - 'Error: Module not installed'
    - 'Error: Missing required provider'
    - 'Error: Inconsistent dependency lock file'
do:
  directive: Initialise with the project's -backend-config, or with -backend=false only to validate. -upgrade, or deleting the lock file, moves every provider.
  run: tofu init -input=false
  if:
    file: ./*.tf
    not:
      - {command: [tofu -chdir, tofu apply, tofu destroy]}
      - {output: -upgrade}
      - {file: terragrunt.hcl}
      - {file: ./*.tf, contains: [backend ", 'cloud {']}
