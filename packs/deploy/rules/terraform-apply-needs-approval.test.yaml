examples:
  fires:
    - command: terraform apply
      exit: 1
      output: |
        }
        Plan: 1 to add, 0 to change, 0 to destroy.
        Do you want to perform these actions?
          Terraform will perform the actions described above.
          Only 'yes' will be accepted to approve.
          Enter a value:
        Error: error asking for approval: EOF
  silent:
    - command: terraform apply
      exit: 1
      output: |
        Error: No configuration files
        Apply requires configuration to be present. Applying without a configuration
        would mark everything for destruction, which is normally not what is desired.
        If you would like to destroy everything, run 'terraform destroy' instead.
scenario:
  needs: [terraform]
  setup: |
    export CHECKPOINT_DISABLE=1 TF_CLI_ARGS=-no-color
    echo 'resource "terraform_data" "db" { input = "one" }' > main.tf
  command: terraform apply
  fix: terraform plan -out=tfplan && terraform apply tfplan
  check: |
    terraform show tfplan | grep "terraform_data.db will be created"
    grep '"one"' terraform.tfstate
