format: 3
id: old-minimum-version
when:
  trigger: CMake 4 refuses a project or a dependency that asks for a version before 3.5
  output: Compatibility with CMake < 3.5 has been removed
do:
  directive: Set CMAKE_POLICY_VERSION_MINIMUM=3.5 in the environment. Unlike -D, it also reaches a cmake that make, pip or cargo starts.
  run: export CMAKE_POLICY_VERSION_MINIMUM=3.5
