"""One module for each agent framework. Each imports its framework, which cauter does not install."""
