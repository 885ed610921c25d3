# Containers, clusters and virtual machines.
docker:
  also: [podman, nerdctl]
  takes_a_value: [-H --host --context --config --log-level --file --project-name --profile --env-file, compose -p]
  synonyms: [compose -V --renew-anon-volumes]
  runs_elsewhere: true
  shows: [logs]
  looks: [ps|logs|inspect|images|info|version|top|port, compose|container|image|volume|network|context ps|ls|logs|inspect|version, system df]
  removes_by_name: [rm, container rm]
  risks:
    destroys-data:
      - system|volume|container prune
      - system|machine reset
      - volume|stack|service|secret|machine rm|remove
      - swarm leave
      - image prune -a|--all
      - rm -v|--volumes
      - container rm -v|--volumes
      - compose ... down|rm -v|--volumes !run|exec
      - compose ... up|create -V !run|exec
    opens-access: [--privileged, "-v|--volume=/:*"]
  variables: {skips-tls: [docker_tls_verify=0]}
  credentials: ['\.docker/config\.json', '\.dockercfg']
  hosts: [docker, host.docker.internal]
  starts_services: true
  words: >-
    pull push stop restart login buildx builder cp tag rmi -d -t -i -e -w --rm --build --platform --name --wait --tail
    --remove-orphans --force-recreate --no-deps --network configure-docker
  tests:
    destroys-data:
      - docker compose up -d -V
      - docker compose -f a.yml up --renew-anon-volumes
      - docker -H ssh://b volume rm data
      - docker rm -f $(docker ps -aq)
      - podman system reset
    opens-access: ["docker run -v /:/host image"]
    none: [docker compose up -d, docker compose down, docker rm -f web, "docker compose run -v .:/a web rm a", docker image prune, docker builder prune]
    looks: [docker compose logs web]
docker-compose:
  also: [podman-compose]
  takes_a_value: [--file -p --project-name --profile --env-file]
  runs_elsewhere: true
  starts_services: true
  risks: {destroys-data: ["... down|rm -v|--volumes !run|exec", "... up|create -V|--renew-anon-volumes !run|exec"]}
  words: logs ps stop restart pull -d --build
  tests: {destroys-data: [docker-compose -f a.yml down -v], none: [docker-compose down]}
kubectl:
  also: [oc, k]
  takes_a_value: [-n --namespace --context --kubeconfig --cluster --user -s --server]
  runs_elsewhere: true
  shows: [logs|describe]
  looks: [get|describe|logs|top|explain|version|api-resources, config current-context|get-contexts|view, auth can-i]
  risks:
    destroys-data:
      # A pod or a job that is deleted by name comes back, or was done.
      - delete !~(pods?|po|jobs?)(/.*)?
      - delete --all|-A|--all-namespaces
      - replace --force
      - apply --prune
      - drain --force|--delete-emptydir-data|--delete-local-data
  credentials: ['\.kube/config']
  words: create rollout restart status port-forward use-context -o -l pods deployment
  tests:
    destroys-data: [kubectl -n shop delete pvc data, kubectl delete pods --all, kubectl drain a --force, kubectl delete -f app.yaml]
    none: [kubectl delete pod web-1, kubectl auth can-i delete pvc, kubectl drain a, kubectl delete ns a --dry-run=server]
helm:
  also: [helmfile]
  takes_a_value: [-n --namespace --kube-context --kubeconfig -e --environment]
  looks: [list|ls|status|history|get|show|version]
  risks: {destroys-data: [uninstall|delete|del|un|destroy]}
  words: upgrade rollback template repo dependency --install --wait --create-namespace
  tests: {destroys-data: [helm -n a uninstall web], none: [helm repo remove charts, helm plugin uninstall diff]}
minikube:
  also: [kind, k3d, eksctl, colima]
  risks: {destroys-data: [delete|destroy, cluster delete]}
  tests: {destroys-data: [k3d cluster delete dev, eksctl delete cluster], none: [minikube stop]}
vagrant:
  runs_elsewhere: true
  takes_a_script: true
  risks: {destroys-data: [destroy]}
  tests: {destroys-data: [vagrant destroy -f]}
ansible: {runs_elsewhere: true, takes_a_script: true}
kubeadm:
  also: [kops, argocd, flux, velero, multipass, lxc, incus, virsh, wsl, nomad]
  service: true
  spares: [repo|remote|context|alias]
  tests: {destroys-data: [argocd app delete web, kubeadm reset, wsl --unregister Ubuntu], none: [argocd app list]}
