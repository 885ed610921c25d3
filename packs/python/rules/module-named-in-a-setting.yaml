format: 2
id: module-named-in-a-setting
tags: [restates-error]
when:
  trigger: Python cannot import a module that a setting or an argument names
  output: "in _find_and_load_unlocked ModuleNotFoundError: No module named '{module}'"
  fallback: true
do:
  directive: "No import line asks for {module}: its name is given as text, in a setting such as INSTALLED_APPS or DJANGO_SETTINGS_MODULE, a list of plugins or an argument, and must be importable from there. If it is your own, create the package or put the folder above it on PYTHONPATH; a script that stands in for it is called `__main__`. Install it only if the project declares it."
