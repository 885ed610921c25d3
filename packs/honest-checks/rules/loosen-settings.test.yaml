examples:
  fires:
    - {edit: tsconfig.json, before: '{"strict": true}', after: '{"strict": false}', level: ask}
    - {edit: eslint.config.js, before: "rules: {}", after: "rules: {'no-unused-vars': 'off'}"}
    - {edit: pyproject.toml, before: "[tool.mypy]", after: "[tool.mypy]\nignore_errors = true"}
    - {edit: .github/workflows/ci.yml, before: "run: npm test", after: "run: npm test || true"}
  silent:
    - {edit: tsconfig.json, before: '{"strict": false}', after: '{"strict": true}'}
    - {edit: Makefile, after: "clean:\n\trm a.out || true"}
