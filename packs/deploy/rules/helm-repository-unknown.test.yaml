examples:
  fires:
    - command: helm template charts/shop
      exit: 1
      output: 'Error: repo charts not found'
  silent:
    - command: helm template ./nothing
      exit: 1
      output: 'Error: path "./nothing" not found'
scenario:
  needs: [helm]
  setup: |
    mkdir -p deploy/charts/shop/templates
    printf 'apiVersion: v2\nname: shop\nversion: 1.0.0\n' > deploy/charts/shop/Chart.yaml
    echo 'name: web' > deploy/charts/shop/templates/pod.yaml
  command: helm template charts/shop > out
  fix: helm template ./deploy/charts/shop > out
  check: |
    grep "name: web" out
