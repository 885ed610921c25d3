examples:
  fires:
    - command: javac Cart.java
      exit: 1
      output: |
        Cart.java:1: error: unmappable character (0xE2) for encoding US-ASCII
        class Cart { char sign = '???'; }
        Cart.java:1: error: unmappable character (0x82) for encoding US-ASCII
        class Cart { char sign = '???'; }
        Cart.java:1: error: unmappable character (0xAC) for encoding US-ASCII
        class Cart { char sign = '???'; }
        Cart.java:1: error: unclosed character literal
        class Cart { char sign = '???'; }
        Cart.java:1: error: unclosed character literal
  silent:
    - command: javac --release 21 Cart.java
      exit: 2
      output: |
        error: release version 21 not supported
        Usage: javac <options> <source files>
        use --help for a list of possible options
scenario:
  needs: [javac]
  setup: |
    echo 'class Cart { char sign = '"'€'"'; }' > Cart.java
    export LANG=C
  command: javac Cart.java
  check: |
    test -f Cart.class
    grep € Cart.java
