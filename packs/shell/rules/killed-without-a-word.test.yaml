examples:
  fires:
    - command: docker run --rm app npm run build
      exit: 137
      output: ''
  silent:
    - command: timeout -s KILL 5 ./serve
      exit: 137
      output: ''
    - command: npm run build
      exit: 1
      output: ''
