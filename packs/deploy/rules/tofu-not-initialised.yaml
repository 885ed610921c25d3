format: 2
id: tofu-not-initialised
when:
  trigger: OpenTofu has not installed the modules, providers or backend of this folder
  command: tofu
  output:
    - 'Error: Module not installed'
    - 'Error: Missing required provider'
    - 'Error: Inconsistent dependency lock file'
do:
  directive: 'Initialise the folder that the command works in, with the -backend-config that the project uses; add -backend=false if you only want to validate. Do not delete the lock file, or add -upgrade unless you changed a version: both move every provider.'
  run: tofu init -input=false
  if:
    file: ./*.tf
    not:
      - {command: [tofu -chdir, tofu apply, tofu destroy]}
      - {output: -upgrade}
      - {file: terragrunt.hcl}
      - {file: ./*.tf, contains: [backend ", 'cloud {']}
