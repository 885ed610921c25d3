name: web
version: 1.2.0
description: Rules for web
requires:
  base: {source: "https://example.com/team/base.git", version: "^1.0"}
