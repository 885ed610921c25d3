format: 2
id: module-removed
tags: [restates-error]
when:
  trigger: old code imports a module that newer Pythons or their environments lack
  output:
    - No module named 'distutils'
    - No module named 'imp'
    - No module named 'cgi'
    - No module named 'pkg_resources'
do:
  directive: Python 3.12 dropped distutils, imp and the bundled pkg_resources, and 3.13 cgi. Use the project's Python, or upgrade what imports it. Do not install a package of that name.
