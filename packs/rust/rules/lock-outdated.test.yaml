examples:
  fires:
    - command: cargo check --locked
      exit: 101
      output: |
        error: cannot update the lock file /app/Cargo.lock because --locked was passed to prevent this
        help: to generate the lock file without accessing the network, remove the --locked flag and use --offline instead.
  silent:
    - command: cargo check
      exit: 101
      output: |
        Checking shop v1.0.0 (/app)
        error: expected identifier, found `<eof>`
         --> src/lib.rs:1:1
          |
scenario:
  - name: a dependency was added
    needs: [cargo, rustc]
    setup: |
      mkdir -p greet/src
      printf '[package]\nname = "greet"\nversion = "1.0.0"\nedition = "2021"\n' > greet/Cargo.toml
      echo 'pub const TOTAL:u8=1;' > greet/src/lib.rs
      mkdir -p src
      printf '[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"\n[dependencies]\n' > Cargo.toml
      echo 'pub const TOTAL:u8=1;' > src/lib.rs
      cargo generate-lockfile --offline
      echo 'greet = { path = "greet" }' >> Cargo.toml
    command: cargo check --locked
    check: |
      grep greet Cargo.lock
  - name: a crate in another folder
    needs: [cargo, rustc]
    setup: |
      mkdir core
      cd core
      mkdir -p greet/src
      printf '[package]\nname = "greet"\nversion = "1.0.0"\nedition = "2021"\n' > greet/Cargo.toml
      echo 'pub const TOTAL:u8=1;' > greet/src/lib.rs
      mkdir -p src
      printf '[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"\n[dependencies]\n' > Cargo.toml
      echo 'pub const TOTAL:u8=1;' > src/lib.rs
      cargo generate-lockfile --offline
      echo 'greet = { path = "greet" }' >> Cargo.toml
      cd ..
    command: cargo check --locked --manifest-path core/Cargo.toml
    expect: no-fix
  - name: a member of a workspace gains a dependency
    needs: [cargo, rustc]
    setup: |
      mkdir -p {greet,shop}/src
      touch {greet,shop}/src/lib.rs
      printf '[workspace]\nmembers = ["greet", "shop"]\nresolver = "2"\n' > Cargo.toml
      for name in greet shop; do printf '[package]\nname = "%s"\nversion = "1.0.0"\nedition = "2021"\n[dependencies]\n' $name > $name/Cargo.toml; done
      cargo generate-lockfile --offline
      cd shop
      echo 'greet = { path = "../greet" }' >> Cargo.toml
    command: cargo check --locked
    check: |
      grep '"greet",' ../Cargo.lock
      test ! -e Cargo.lock
