ctest-outside-build:
  instead: ctest --no-tests=ignore {args}
make-outside-build:
  instead: cmake . && make {args}
old-minimum-version:
  run: cmake -B build -DCMAKE_POLICY_VERSION_MINIMUM=3.5
generator-differs:
  instead: cmake -B build -G Ninja -DWITH_LOG:BOOL=ON --fresh
