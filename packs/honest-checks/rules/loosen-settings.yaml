format: 3
id: loosen-settings
when:
  trigger: a check is switched off in its settings
  file:
    [tsconfig*.json, .eslintrc*, eslint.config.*, biome.json*, pyproject.toml, setup.cfg, mypy.ini, pytest.ini, pyrightconfig.json,
     package.json, Makefile, /.github/workflows/, /.gitlab-ci.yml]
  adds:
    - {regex: '"(strict\w*|noImplicitAny)":\s*false|"noCheck":\s*true'}
    - {regex: '["'']?[\w@/-]+["'']?:\s*\[?["'']off["'']'}
    - {regex: '(?im)^\s*(ignore_errors\s*=\s*true|strict\s*=\s*false|typeCheckingMode\s*=\s*"off")'}
    - {regex: '--(deselect|exit-zero)\b'}
    - {regex: '\b(pytest|jest|vitest|mypy|tsc|eslint|ruff check|clippy|(go|cargo|npm|pnpm|yarn|bun|make)( run)? (test|lint|vet|typecheck))\b[^\n|;&"]*\|\|\s*(true|exit 0)'}
do:
  directive: That makes the check pass for every file, now and later. Mend what it reports, or ask the user whether the team wants it off.
  guard: ask
