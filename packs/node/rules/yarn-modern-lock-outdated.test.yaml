examples:
  fires:
    - command: yarn install --immutable
      exit: 1
      output: |
        ➤ YN0028: │ +  linkType: hard
        ➤ YN0000: │
        ➤ YN0028: │ The lockfile would have been modified by this install, which is explicitly forbidden.
        ➤ YN0000: └ Completed
        ➤ YN0000: · Failed with errors in 1s
  silent:
    - command: yarn install
      exit: 1
      output: |
        ➤ YN0000: · Yarn 4.9.2
        ➤ YN0000: ┌ Resolution step
        ➤ YN0001: │ Error: greet@file:../greet.tgz::locator=app%40workspace%3A.: ENOENT: no such file or directory, open '/app/greet.tgz'
        ➤ YN0000: └ Completed
scenario:
  needs: [node, yarn4]
  from: yarn-modern-app
  setup: |
    echo '{"name": "app"}' > package.json
    yarn install
    echo '{"name": "app", "scripts": {"build": "greet"}, "dependencies": {"greet": "file:../greet.tgz"}}' > package.json
    export CI=true
  command: yarn install
  fix: yarn install --no-immutable
  check: |
    grep greet yarn.lock
