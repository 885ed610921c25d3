examples:
  fires:
    - command: cargo check
      exit: 101
      output: |
        error: current package believes it's in a workspace when it's not:
        current:   /app/scratch/Cargo.toml
        workspace: /app/Cargo.toml
  silent:
    - command: cargo check
      exit: 101
      output: |
        error: failed to parse manifest at `/app/scratch/Cargo.toml`
        Caused by:
          no targets specified in the manifest
          either src/lib.rs, src/main.rs, a [lib] section, or [[bin]] section must be present
scenario:
  needs: [cargo, rustc]
  setup: |
    mkdir -p scratch/src
    printf '[workspace]\nresolver = "2"\n' > Cargo.toml
    cd scratch
    printf '[package]\nname = "scratch"\nversion = "1.0.0"\nedition = "2021"\n' > Cargo.toml
    touch src/lib.rs
  command: cargo check
  fix: echo '[workspace]' >> Cargo.toml && cargo check
  check: |
    test -d target
    ! grep scratch ../Cargo.toml
