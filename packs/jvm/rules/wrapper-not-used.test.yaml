examples:
  fires:
    - command: gradle test
      exit: 127
      output: 'bash: line 1: gradle: command not found'
      given: {files: [gradlew]}
    - command: mvn test
      exit: 127
      output: 'zsh:1: command not found: mvn'
      given: {files: [mvnw]}
  silent:
    - command: mvn test
      exit: 127
      output: 'bash: line 1: mvn: command not found'
      given: {files: [pom.xml, gradlew]}
