examples:
  fires:
    - command: kubectl kustomize prod
      exit: 1
      output: "error: accumulating resources: accumulation err='accumulating resources from '../base/ns.yaml': security; file '/app/base/ns.yaml' is not in or below '/app/prod'': must build at directory: '/app/base/ns.yaml': file is not directory"
  silent:
    - command: kubectl kustomize base
      exit: 1
      output: "error: unable to find one of 'kustomization.yaml', 'kustomization.yml' or 'Kustomization' in directory '/app/base'"
scenario:
  needs: [kubectl]
  setup: |
    mkdir base prod
    printf 'apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n' > base/ns.yaml
    echo 'resources: [../base/ns.yaml]' > prod/kustomization.yaml
  command: kubectl kustomize prod > out
  fix: "echo 'resources: [ns.yaml]' > base/kustomization.yaml && echo 'resources: [../base]' > prod/kustomization.yaml && kubectl kustomize prod > out"
  check: |
    grep "name: shop" out
