examples:
  fires:
    - command: npm install zod
      given:
        files:
          - pnpm-lock.yaml
  silent:
    - command: npm install -g pnpm
    - command: npm install zod
      given:
        files:
          - package-lock.json
