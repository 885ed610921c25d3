format: 2
id: shallow-history
tags: [restates-error]
when:
  trigger: an earlier commit cannot be found because the clone is shallow
  command: git
  output:
    - ambiguous argument 'HEAD~
    - ambiguous argument 'HEAD^
    - bad revision 'HEAD~
    - invalid upstream 'HEAD~
    - ': no merge base'
do:
  directive: If `git rev-parse --is-shallow-repository` prints true, fetch the rest of the history; a plain fetch does not deepen it. Otherwise the branch has fewer commits than you counted.
  run: git fetch --unshallow
  if:
    git: shallow
    remote: origin
