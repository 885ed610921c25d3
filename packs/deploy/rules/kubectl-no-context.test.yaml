examples:
  fires:
    - command: kubectl get pods
      exit: 1
      output: The connection to the server localhost:8080 was refused - did you specify the right host or port?
    - command: helm list
      exit: 1
      output: 'Error: kubernetes cluster unreachable: Get "http://localhost:8080/version": dial tcp 127.0.0.1:8080: connect: connection refused'
    - command: kubectl config current-context
      exit: 1
      output: 'error: current-context is not set'
  silent:
    - command: kubectl frobnicate
      exit: 1
      output: 'error: unknown command "frobnicate" for "kubectl"'
scenario:
  needs: [kubectl]
  setup: |
    printf 'apiVersion: v1\nkind: Config\ncurrent-context: shop-staging\ncontexts: [{name: shop-staging, context: {namespace: shop}}]\n' > kubeconfig
  command: kubectl config current-context > out
  fix: KUBECONFIG=kubeconfig kubectl config current-context > out
  check: |
    grep shop-staging out
