format: 3
id: submodule-empty
tags: [restates-error]
when:
  trigger: add_subdirectory names a git submodule that is not checked out
  command: cmake
  output: does not contain a CMakeLists.txt file
  if: {file: /.gitmodules}
do:
  directive: 'A new clone or worktree has empty submodules: run `git submodule update --init --recursive`. A clone by hand gives another version.'
