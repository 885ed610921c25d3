examples:
  fires:
    - command: tofu apply
      exit: 1
      output: |
        }
        Plan: 1 to add, 0 to change, 0 to destroy.
        Do you want to perform these actions?
          OpenTofu will perform the actions described above.
          Only 'yes' will be accepted to approve.
          Enter a value:
        Error: error asking for approval: EOF
  silent:
    - command: tofu apply
      exit: 1
      output: |
        Error: No configuration files
        Apply requires configuration to be present. Applying without a configuration
        would mark everything for destruction, which is normally not what is desired.
        If you would like to destroy everything, run 'tofu destroy' instead.
scenario:
  needs: [tofu]
  setup: |
    export CHECKPOINT_DISABLE=1 TF_CLI_ARGS=-no-color
    echo 'resource "terraform_data" "db" { input = "one" }' > main.tf
  command: tofu apply
  fix: tofu plan -out=tfplan && tofu apply tfplan
  check: |
    tofu show tfplan | grep "terraform_data.db will be created"
    grep '"one"' terraform.tfstate
