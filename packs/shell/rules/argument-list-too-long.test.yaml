examples:
  fires:
    - command: wc -l logs/*.log
      exit: 126
      output: 'bash: line 1: /usr/bin/wc: Argument list too long'
  silent:
    - command: wc -l logs/*.txt
      exit: 1
      output: "wc: 'logs/*.txt': No such file or directory"
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [find, ldd]
  setup: |
    mkdir logs && (cd logs && touch keep.txt $(seq -f %0200.0f.log 1500))
    ulimit -s 1024
  command: rm logs/*.log
  fix: find logs -maxdepth 1 -name '*.log' -exec rm {} +
  check: |
    test "$(ls logs)" = keep.txt
