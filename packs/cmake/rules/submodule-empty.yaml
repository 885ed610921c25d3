format: 3
id: submodule-empty
when:
  trigger: add_subdirectory names a git submodule that is not checked out
  command: cmake
  output: does not contain a CMakeLists.txt file
  if: {file: /.gitmodules}
do:
  directive: A new clone or worktree has empty submodules. Run `git submodule update --init --recursive` on the paths that `git submodule status` marks with a minus. Do not clone the dependency by hand, which gives another version, or take it out of the build.
