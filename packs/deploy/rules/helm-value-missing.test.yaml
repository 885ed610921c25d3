examples:
  fires:
    - command: helm template shop
      exit: 1
      output: |
        Error: shop/templates/pod.yaml:1:17
          executing "shop/templates/pod.yaml" at <.Values.image.tag>:
            nil pointer evaluating interface {}.tag
        Use --debug flag to render out invalid YAML
  silent:
    - command: helm template ./nothing
      exit: 1
      output: 'Error: path "./nothing" not found'
scenario:
  needs: [helm]
  setup: |
    mkdir -p shop/templates
    printf 'apiVersion: v2\nname: shop\nversion: 1.0.0\n' > shop/Chart.yaml
    echo 'name: {{ .Values.image.tag }}' > shop/templates/pod.yaml
    echo 'image: {tag: v1}' > staging.yaml
  command: helm template shop > out
  fix: helm template shop -f staging.yaml > out
  check: |
    grep "name: v1" out
