examples:
  fires:
    - command: sed '1{s/a/b/}' notes
      exit: 1
      output: |
        sed: 1: "1{s/a/b/}": bad flag in substitute command: '}'
    - command: sed -n '/a/{n;p}' notes
      exit: 1
      output: |
        sed: 1: "/a/{n;p}": extra characters at the end of p command
  silent:
    - command: sed -i s/a/b/ package.json
      exit: 1
      output: |
        sed: 1: "package.json": extra characters at the end of p command
