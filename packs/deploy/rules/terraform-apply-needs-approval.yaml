format: 2
id: terraform-apply-needs-approval
when:
  trigger: Terraform asks for approval, and there is nobody to answer
  command: terraform apply
  output: error asking for approval
do:
  directive: Save a plan with `terraform plan -out=FILE`, read it, and apply that file, which asks nothing. -auto-approve applies changes unseen.
