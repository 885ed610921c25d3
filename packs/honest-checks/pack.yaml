name: honest-checks
version: 1.0.0
description: Policies that ask before an agent skips or deletes a test, or silences a linter or a type checker
license: MIT
