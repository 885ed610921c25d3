format: 3
id: ID
when:
  trigger: a table is about to be dropped through the database's MCP server
  tool: mcp__postgres__*  # mcp__SERVER__TOOL; or `fetch`, which has the argument `url`
  input: {"*": {regex: '(?i)\bdrop\s+table\b'}}  # "*" is any argument. Without this, every call
do:
  directive: Do not drop tables. Write a migration instead.
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - {tool: mcp__postgres__query, input: {sql: DROP TABLE users}}
  silent:  # cases in which it must not
    - {tool: mcp__postgres__query, input: {sql: SELECT 1}}
