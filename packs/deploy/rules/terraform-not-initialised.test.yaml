examples:
  fires:
    - command: terraform plan > plan.txt
      exit: 1
      output: |
        Error: Module not installed
          on main.tf line 1:
           1: module "db" { source = "./db" }
        This module is not yet installed. Run "terraform init" to install all modules
        required by this configuration.
    - command: terraform validate
      exit: 1
      output: 'Error: Missing required provider'
    - command: terraform plan
      exit: 1
      output: 'Error: Inconsistent dependency lock file'
  silent:
    - command: terraform plan
      exit: 1
      output: |
        Error: No configuration files
        Plan requires configuration to be present. Planning without a configuration
        would mark everything for destruction, which is normally not what is desired.
        If you would like to destroy everything, run plan with the -destroy option.
        Otherwise, create a Terraform configuration file (.tf file) and try again.
scenario:
  - name: a local module
    needs: [terraform]
    from: module-not-initialised
    command: terraform plan > plan.txt
    check: |
      grep module.db.terraform_data.db plan.txt
  - name: another folder
    needs: [terraform]
    setup: |
      export CHECKPOINT_DISABLE=1 TF_CLI_ARGS=-no-color
      touch main.tf
      mkdir infra
      cd infra
      mkdir db
      echo 'resource "terraform_data" "db" {}' > db/main.tf
      echo 'module "db" { source = "./db" }' > main.tf
      cd ..
    command: terraform -chdir=infra plan
    expect: no-fix
  - name: a backend, which may need settings and access
    needs: [terraform]
    from: module-not-initialised
    setup: |
      printf 'terraform {\n  backend "local" {}\n}\n' > backend.tf
    command: terraform validate
    expect: no-fix
  - name: Terragrunt manages the folder
    needs: [terraform]
    from: module-not-initialised
    setup: |
      touch terragrunt.hcl
    command: terraform validate
    expect: no-fix
