examples:
  fires:
    - command: javac --release 21 Cart.java
      exit: 2
      output: |
        error: release version 21 not supported
        Usage: javac <options> <source files>
        use --help for a list of possible options
    - command: javac -target 21 Cart.java
      exit: 2
      output: |
        error: invalid target release: 21
        Usage: javac <options> <source files>
        use --help for a list of possible options
    - command: javac -source 21 Cart.java
      exit: 2
      output: |
        error: invalid source release: 21
        Usage: javac <options> <source files>
        use --help for a list of possible options
  silent:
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
