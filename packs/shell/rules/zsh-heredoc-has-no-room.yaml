format: 3
id: zsh-heredoc-has-no-room
when:
  trigger: zsh may not write the file that it makes for a heredoc
  output: ":{line}: can't create temp file for here document"
do:
  directive: zsh writes a heredoc under $TMPPREFIX, which is in /tmp whatever TMPDIR says, and the text was lost. Start the line with `TMPPREFIX=$TMPDIR/zsh;`. If nothing is writable, pass the text in quotes.
