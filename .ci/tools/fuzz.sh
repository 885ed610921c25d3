# The fuzzer, kept out of .venv as it has wheels for few systems.
if [ ! -d "$CAUTER_TEST_TOOLS/fuzz/atheris" ]; then
    python3 -m pip install --quiet --target "$CAUTER_TEST_TOOLS/fuzz" atheris==3.0.0
fi
