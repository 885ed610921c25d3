examples:
  fires:
    - command: awk 'match($0, /id=([0-9]+)/, m) { print m[1] }' app.log
      exit: 2
      output: |
        awk: syntax error at source line 1
         context is
        	match($0, >>>  /id=([0-9]+)/, <<<
        awk: bailing out at source line 1
    - command: awk '{ print gensub(/a/, "b", 1) }' app.log
      exit: 2
      output: |
        awk: calling undefined function gensub
  silent:
    - command: awk '{ print $1' app.log
      exit: 2
      output: |
        awk: syntax error at source line 1
