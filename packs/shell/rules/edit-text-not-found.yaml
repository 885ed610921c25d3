# The words of Claude Code, Codex, Gemini CLI, Copilot CLI and OpenCode, in that order.
format: 2
id: edit-text-not-found
when:
  trigger: the agent's edit tool cannot find the text to replace
  tool: edit
  output:
    - String to replace not found in file
    - Failed to find expected lines in
    - Could not find an exact match for 'old_string'
    - old_str not found in
    - Could not find oldString in the file
  fallback: true
do:
  directive: 'Read those lines again, since a formatter or your own last edit may have changed them, and copy a short, unique part: tabs as tabs, and without the line numbers. Do not retry from memory, or write the whole file anew, which undoes what changed.'
unproven: A scenario has a shell, and none of the agent's other tools.
