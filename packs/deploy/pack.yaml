name: deploy
version: 1.2.0
description: kubectl, Helm, Terraform, OpenTofu and the AWS CLI
license: MIT
