examples:
  fires:
    - command: kubectl config use-context staging
      exit: 1
      output: 'error: no context exists with the name: "staging"'
    - command: helm list --kube-context staging
      exit: 1
      output: 'Error: kubernetes cluster unreachable: context "staging" does not exist'
    - command: kubectl --context staging get pods
      exit: 1
      output: 'Error in configuration: context was not found for specified context: staging'
  silent:
    - command: kubectl config get-contexts --nothing
      exit: 1
      output: |
        error: unknown flag: --nothing
        See 'kubectl config get-contexts --help' for usage.
scenario:
  needs: [kubectl]
  setup: |
    printf 'apiVersion: v1\nkind: Config\ncurrent-context: shop-staging\ncontexts: [{name: shop-staging, context: {namespace: shop}}]\n' > kubeconfig
    export KUBECONFIG=kubeconfig
  command: kubectl config use-context staging > out
  fix: kubectl config use-context "$(kubectl config get-contexts -o name | grep staging)" > out
  check: |
    grep shop-staging out
