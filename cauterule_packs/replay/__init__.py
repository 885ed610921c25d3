"""Evidence from examples, history and scenarios, the sandbox and the verdict."""
