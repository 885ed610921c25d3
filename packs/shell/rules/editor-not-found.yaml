format: 2
id: editor-not-found
tags: [restates-error]
when:
  trigger: there is no editor or patch helper by that name
  command:
    - nano
    - vim
    - vi
    - ed
    - apply_patch
  output:
    - command not found
    - ': not found'
do:
  directive: Nothing was changed. Use your own edit tool, a quoted heredoc (`cat > FILE <<'EOF'`), or a short script that checks that the old text is there. Do not install an editor, which would wait for keys.
