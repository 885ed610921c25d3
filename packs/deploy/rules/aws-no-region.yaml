id: aws-no-region
when:
  trigger: the AWS CLI has no region
  command: aws
  output: You must specify a region
do:
  directive: "Pass --region, with the one in the project's deployment files. Do not guess: in the wrong region lists come back empty, and resources are created a second time."
examples:
  fires:
    - command: aws lambda list-functions
      exit: 255
      output: You must specify a region. You can also configure your region by running "aws configure".
  silent:
    - command: aws lambda list-functions --region eu-west-1
      exit: 255
      output: Unable to locate credentials. You can configure credentials by running "aws configure".
unproven: 'The cure needs judgement: which region is meant.'
