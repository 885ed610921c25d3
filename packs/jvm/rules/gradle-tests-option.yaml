format: 3
id: gradle-tests-option
when:
  trigger: Gradle's --tests follows a task that is no test task
  command: [gradle, gradlew]
  output: Unknown command-line option '--tests'
do:
  directive: --tests belongs to the task just before it, which must be a real test task, not build or check. Name it with its project, as in `:app:test --tests CartTest`, or the projects without that test fail. In Android it is `:app:testDebugUnitTest`, and in Kotlin Multiplatform `:app:jvmTest`.
