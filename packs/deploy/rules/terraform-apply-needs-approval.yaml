format: 2
id: terraform-apply-needs-approval
when:
  trigger: Terraform asks for approval, and there is nobody to answer
  command: terraform apply
  output: error asking for approval
do:
  directive: Nothing was changed. Save a plan with `terraform plan -out=FILE` and the same options, and read it. If it is what the user asked for, apply that file, which asks nothing and does only what you read. Do not add -auto-approve, which applies changes unseen.
