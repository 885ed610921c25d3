format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: a table is about to be dropped through the database's MCP server
  tool: mcp__postgres__*  # mcp__SERVER__TOOL; or `fetch`, which has the argument `url`
  input: {"*": {regex: '(?i)\bdrop\s+table\b'}}  # "*" is any argument. Without this, every call
do:
  # What the agent is told.
  directive: Do not drop tables. Write a migration instead.
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - {tool: mcp__postgres__query, input: {sql: DROP TABLE users}}
  silent:  # cases in which it must not
    - {tool: mcp__postgres__query, input: {sql: SELECT 1}}
