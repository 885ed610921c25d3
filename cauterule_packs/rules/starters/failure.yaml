# A working example about a made-up script: it passes replay as it stands. Replace `when`, `do`, `examples` and
# `scenario` with your own failure, and delete this comment.
format: 3  # the version of this file's layout
id: ID
when:
  trigger: example-ID.sh fails because its folder is missing  # the failure, for people and models
  command: example-ID.sh  # a program and its first words; one or a list
  output: "{folder}: no such folder"  # literal text, where {name} captures a word; one or a list
do:
  directive: Create the folder, then try again.
  because: The script does not create it.
  run: mkdir -p {folder}  # or `instead:`, a command that replaces the failed one
examples:
  fires:  # cases in which the rule must act
    - command: ./example-ID.sh
      exit: 1
      output: "out: no such folder"
  silent:  # near misses
    - command: ./example-ID.sh
      exit: 1
      output: "out: permission denied"
scenario:
  needs: []  # the programs that it runs, such as [git]
  setup: |  # builds the failing situation in an empty folder
    cat > example-ID.sh <<'EOF'
    #!/bin/sh
    test -d out || { echo "out: no such folder" >&2; exit 1; }
    echo done > out/result
    EOF
    chmod +x example-ID.sh
  command: ./example-ID.sh
  check: |  # the goal is met, and nothing was lost
    grep -q done out/result
