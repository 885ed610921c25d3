examples:
  fires:
    - command: cmake -B build
      exit: 1
      output: |
        CMake Error at CMakeLists.txt:6 (add_subdirectory):
          The source directory
            /home/dev/clone/tax
          does not contain a CMakeLists.txt file.
        -- Configuring incomplete, errors occurred!
  silent:
    - command: cmake -B build
      exit: 1
      output: |
        -- Could NOT find Hg (missing: HG_EXECUTABLE)
        CMake Error at CMakeLists.txt:7 (add_subdirectory):
          add_subdirectory given source "none" which is not an existing directory.
    - command: cmake -B build
      exit: 1
      output: |
        CMake Error at CMakeLists.txt:6 (add_subdirectory):
          The source directory
            /home/dev/clone/tax
          does not contain a CMakeLists.txt file.
        -- Configuring incomplete, errors occurred!
      given:
        files:
          - CMakeLists.txt
scenario:
  needs: [cmake, make, git]
  from: project
  setup: |
    git config --global protocol.file.allow always
    git init -q ~/tax && touch ~/tax/CMakeLists.txt
    git -C ~/tax add . && git -C ~/tax commit -qm First
    echo 'add_subdirectory(tax)' >> CMakeLists.txt
    git init -q && git submodule add -q ~/tax tax && git add . && git commit -qm First
    git clone -q . ~/clone && cd ~/clone
  command: cmake -B build
  fix: git submodule update --init --recursive tax && cmake -B build
  check: |
    test -f build/tax/Makefile
    git diff --quiet
