format: 3
id: folder-is-gone
tags: [restates-error]
when:
  trigger: the shell stands in a folder that was removed
  output:
    - 'getcwd: cannot access parent directories'
    - Unable to read current working directory
    - no such file or directory, uv_cwd
do:
  directive: The shell stands in a folder that was removed, and every call fails there, even if it has been made again. Start the next line with `cd` and an absolute path.
