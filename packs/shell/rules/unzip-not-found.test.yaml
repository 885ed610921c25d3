examples:
  fires:
    - command: unzip data.zip
      exit: 127
      output: 'bash: line 1: unzip: command not found'
    - command: unzip data.zip
      exit: 127
      output: 'sh: 1: unzip: not found'
    - command: unzip data.zip
      exit: 127
      output: 'zsh:1: command not found: unzip'
    - command: zip -r site.zip site
      exit: 127
      output: 'bash: line 1: zip: command not found'
    - command: zip -r site.zip site
      exit: 127
      output: 'sh: 1: zip: not found'
    - command: zip -r site.zip site
      exit: 127
      output: 'zsh:1: command not found: zip'
  silent:
    - command: unzip nothing.zip
      exit: 9
      output: 'unzip:  cannot find or open nothing.zip, nothing.zip.zip or nothing.zip.ZIP.'
scenario:
  needs: [python3]
  setup: |
    echo new > a.txt && python3 -m zipfile -c data.zip a.txt
    mkdir "$HOME/few" && ln -s $(type -P python3 grep) "$HOME/few" && export PATH="$HOME/few"
  command: unzip data.zip -d out
  fix: python3 -m zipfile -e data.zip out
  check: |
    grep -x new out/a.txt
