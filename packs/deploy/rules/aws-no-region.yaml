format: 2
id: aws-no-region
tags: [restates-error]
when:
  trigger: the AWS CLI has no region
  command: aws
  output: You must specify a region
do:
  directive: "Pass --region, with the one in the project's deployment files. Do not guess: in the wrong region lists come back empty, and resources are created a second time."
