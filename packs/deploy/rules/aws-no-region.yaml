format: 2
id: aws-no-region
tags: [restates-error]
when:
  trigger: the AWS CLI has no region
  command: aws
  output: You must specify a region
do:
  directive: Pass the --region of the project's deployment files. In a guessed one, lists are empty and resources are created twice.
