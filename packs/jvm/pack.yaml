name: jvm
version: 1.3.0
description: Maven modules and test filters, Gradle, and JDKs that do not fit
license: MIT
x-fits: 'pom.xml build.gradle build.gradle.kts settings.gradle settings.gradle.kts build.sbt build.xml'  # `init` suggests it where a file has such a name
