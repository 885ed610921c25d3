format: 2
id: kustomize-outside-root
when:
  trigger: a kustomization names a file outside its own folder
  command: [kubectl kustomize, kubectl apply -k, kustomize build]
  output: is not in or below
do:
  directive: 'Give the other folder a kustomization.yaml, and list that folder as the resource. Do not turn the load restrictor off or copy the file: `apply -k` has no such switch, and copies drift.'
