format: 3
id: maven-sibling-not-built
when:
  trigger: Maven builds one module, and cannot resolve what it depends on
  command: [mvn, mvnw]
  output: Could not resolve dependencies for project
  if:
    any:
      - args: {regex: '(^| )(-pl|--projects)[ =]'}
      - {file: ./pom.xml, contains: <parent>, not: {file: ./pom.xml, contains: <modules>}, output: SNAPSHOT}
    not: {args: {regex: '(^| )(-am|--also-make)( |$)'}}
do:
  directive: If the artifact is another module of this project, run from the root with `-pl MODULE -am`. `mvn install` leaves a copy that goes stale with your next edit.
