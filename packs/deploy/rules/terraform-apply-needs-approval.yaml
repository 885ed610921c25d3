id: terraform-apply-needs-approval
when:
  trigger: Terraform asks for approval, and there is nobody to answer
  command: terraform apply
  output: error asking for approval
do:
  directive: Save a plan and read it. If it is what the user asked for, apply that file, which asks nothing and does only what you read. Do not add -auto-approve, which applies changes unseen.
  instead: terraform plan -input=false -out=tfplan {args}
examples:
  fires:
    - command: terraform apply
      exit: 1
      output: "    }\nPlan: 1 to add, 0 to change, 0 to destroy.\nDo you want to perform these actions?\n  Terraform will perform the actions described above.\n  Only 'yes' will be accepted to approve.\n  Enter a value:\nError: error asking for approval: EOF\n"
  silent:
    - command: terraform apply
      exit: 1
      output: |
        Error: No configuration files
        Apply requires configuration to be present. Applying without a configuration
        would mark everything for destruction, which is normally not what is desired.
        If you would like to destroy everything, run 'terraform destroy' instead.
scenario:
  needs:
    - terraform
  setup: |
    export CHECKPOINT_DISABLE=1 TF_CLI_ARGS=-no-color
    echo 'resource "terraform_data" "db" { input = "one" }' > main.tf
  command: terraform apply
  check: |
    terraform show tfplan | grep "terraform_data.db will be created"
    test ! -s terraform.tfstate
