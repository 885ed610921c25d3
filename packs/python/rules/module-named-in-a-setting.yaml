format: 2
id: module-named-in-a-setting
when:
  trigger: Python cannot import a module that a setting or an argument names
  output: "in _find_and_load_unlocked ModuleNotFoundError: No module named '{module}'"
  fallback: true
do:
  directive: A setting such as INSTALLED_APPS names {module} as text. If it is your own, create the package or put its parent on PYTHONPATH; a script is called `__main__`.
