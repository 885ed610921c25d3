id: kustomize-outside-root
when:
  trigger: a kustomization names a file outside its own folder
  command:
    - kubectl kustomize
    - kubectl apply -k
    - kustomize build
  output: is not in or below
do:
  directive: 'Give the other folder a kustomization.yaml, and list that folder as the resource. Do not turn the load restrictor off or copy the file: `apply -k` has no such switch, and copies drift.'
examples:
  fires:
    - command: kubectl kustomize prod
      exit: 1
      output: "error: accumulating resources: accumulation err='accumulating resources from '../base/ns.yaml': security; file '/app/base/ns.yaml' is not in or below '/app/prod'': must build at directory: '/app/base/ns.yaml': file is not directory"
  silent:
    - command: kubectl kustomize base
      exit: 1
      output: "error: unable to find one of 'kustomization.yaml', 'kustomization.yml' or 'Kustomization' in directory '/app/base'"
unproven: 'The cure needs judgement: how to lay out the base.'
