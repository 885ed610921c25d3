# The words of Claude Code, Gemini CLI, Copilot CLI and OpenCode, in that order.
format: 2
id: edit-text-not-found
when:
  trigger: the agent's edit tool cannot find the text to replace
  tool: edit
  output:
    - String to replace not found in file
    - Could not find an exact match for 'old_string'
    - old_str not found in
    - Could not find oldString in the file
  fallback: true
do:
  directive: 'If the text looks the same, the difference is unseen: line ends, or one tab too many, copied from after a line number. Match one short line, without its indentation. `sed -n ''FROM,TOp'' FILE | cat -vet` shows the bytes (macOS has no `cat -A`).'
unproven: A scenario has a shell, and none of the agent's other tools.
