format: 3
id: source-not-ascii
tags: [obvious-fix]
when:
  trigger: Java reads UTF-8 sources as ASCII, since the shell has no locale
  command: [javac, mvn, mvnw, gradle, gradlew, ant]
  output: for encoding US-ASCII
  if: {output: unmappable character}
do:
  directive: Before version 18, Java takes its encoding from the locale. Set LC_ALL=C.UTF-8, or pass `-encoding UTF-8` to javac. Do not take the characters out of the sources.
  run: export LC_ALL=C.UTF-8
  if:
    os: linux
    command: [javac, mvn, mvnw]
    not: {args: '*encoding*'}
