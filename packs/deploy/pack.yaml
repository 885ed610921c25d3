name: deploy
version: 1.5.0
description: kubectl, Helm, Terraform, OpenTofu and the AWS CLI
license: MIT
x-fits: '*.tf *.tofu Chart.yaml kustomization.y*ml helmfile.y*ml serverless.y*ml cdk.json samconfig.toml'  # `init` suggests it where a file has such a name
