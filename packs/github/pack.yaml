name: github
version: 1.4.0
description: "The gh command: pull requests, checks, API calls, prompts without a terminal, and a guard on merging past the rules"
license: MIT
