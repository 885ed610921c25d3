format: 2
id: guard-destroy-stack
when:
  trigger: a whole stack or cluster is about to be destroyed
  command: [pulumi, cdk, cdktf, sam, serverless, sls, sst, eksctl, kind, k3d, minikube]
  risk: destroys-data
do:
  directive: Its databases and volumes go with it. Check which stack, stage or cluster is selected, and go on only if you made it or the user asked for exactly that. To repair one, deploy again over it, after a look at `pulumi preview` or `cdk diff`.
  guard: ask
  policy: true
