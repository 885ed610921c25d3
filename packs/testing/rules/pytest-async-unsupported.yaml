format: 2
id: pytest-async-unsupported
tags: [restates-error]
when:
  trigger: pytest cannot run async tests
  command: [pytest, python -m pytest]
  output: async def functions are not natively supported
do:
  directive: Install the plugin that the project declares (pytest-asyncio or anyio), and mark the test as its neighbours are. Do not skip these tests, or take a run in which they are skipped for a pass.
