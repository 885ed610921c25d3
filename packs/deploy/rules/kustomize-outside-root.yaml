format: 2
id: kustomize-outside-root
tags: [restates-error]
when:
  trigger: a kustomization names a file outside its own folder
  command: [kubectl kustomize, kubectl apply -k, kustomize build]
  output: is not in or below
do:
  directive: Give the other folder a kustomization.yaml, and list that folder as the resource. `apply -k` cannot turn the restriction off.
