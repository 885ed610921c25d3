examples:
  fires:
    - command: pkg-config --cflags libsodium
      exit: 1
      output: |
        Package libsodium was not found in the pkg-config search path.
        Perhaps you should add the directory containing `libsodium.pc'
        to the PKG_CONFIG_PATH environment variable
        Package 'libsodium', required by 'virtual:world', not found
  silent:
    - command: pkg-config --nothing
      exit: 1
      output: 'pkgconf: unknown option -- nothing'
scenario:
  needs: [pkg-config]
  setup: |
    mkdir vendor
    printf '%s\n' 'Name: shop' 'Description: Shop' 'Version: 1' 'Libs: -lshop' > vendor/shop.pc
  command: pkg-config --libs shop > flags
  fix: PKG_CONFIG_PATH=vendor pkg-config --libs shop > flags
  check: |
    grep -e -lshop flags
