format: 2
id: module-removed
when:
  trigger: old code imports a module that newer Pythons or their environments lack
  output:
    - No module named 'distutils'
    - No module named 'imp'
    - No module named 'cgi'
    - No module named 'pkg_resources'
do:
  directive: Python 3.12 dropped distutils and imp and stopped putting setuptools (pkg_resources) in new environments; 3.13 dropped cgi. Use the Python that the project names, or upgrade the package that imports it; setuptools supplies distutils. Do not install a package by these names.
