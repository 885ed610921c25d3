name: testing
version: 1.2.0
description: 'pytest, unittest, Jest and Vitest: runners, collection, plugins and runs that test nothing'
license: MIT
