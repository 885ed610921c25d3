"""What the modules of several agents build on."""
