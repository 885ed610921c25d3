examples:
  fires:
    - command: mvn -B -q -pl app compile
      exit: 1
      output: |
        [ERROR] Failed to execute goal on project app: Could not resolve dependencies for project shop:app:jar:1: Cannot access central (https://maven.example.com) in offline mode and the artifact shop:core:jar:1 has not been downloaded from it before. -> [Help 1]
    - command: mvn compile
      exit: 1
      output: |
        [ERROR] Failed to execute goal on project app: Could not resolve dependencies for project shop:app:jar:1-SNAPSHOT: Cannot access central (https://maven.example.com) in offline mode and the artifact shop:core:jar:1-SNAPSHOT has not been downloaded from it before. -> [Help 1]
      given:
        files:
          pom.xml: <project><parent></parent></project>
  silent:
    - command: mvn -pl app -am compile
      exit: 1
      output: |
        [ERROR] Failed to execute goal on project app: Could not resolve dependencies for project shop:app:jar:1: Cannot access central (https://maven.example.com) in offline mode and the artifact shop:core:jar:1 has not been downloaded from it before. -> [Help 1]
    - command: mvn compile
      exit: 1
      output: |
        [ERROR] Failed to execute goal on project app: Could not resolve dependencies for project shop:app:jar:1: Cannot access central (https://maven.example.com) in offline mode and the artifact shop:core:jar:1 has not been downloaded from it before. -> [Help 1]
      given:
        files:
          pom.xml: <project></project>
scenario:
  needs: [mvn, java]
  from: maven
  setup: mkdir -p app/src/main/java && echo 'class Cart {}' > app/src/main/java/Cart.java
  command: mvn -B -q -pl app compile
  fix: mvn -B -q -pl app -am compile
  check: |
    test -d app/target/classes
    test ! -e ~/.m2/repository/shop/core/1/core-1.jar
