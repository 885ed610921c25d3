format: 2
id: aws-not-signed-in
tags: [common, restates-error]
when:
  trigger: the AWS CLI has no credentials or no such profile
  command: aws
  output:
    - Unable to locate credentials
    - The config profile ({profile}) could not be found
do:
  directive: Use the task's profile (`aws configure list-profiles`), or ask the user to sign in; a public bucket needs only --no-sign-request. Do not search for keys.
