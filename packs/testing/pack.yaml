name: testing
version: 1.0.0
description: 'pytest, unittest and Jest: runners, collection, plugins and runs that test nothing'
license: MIT
