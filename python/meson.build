python = import('python').find_installation()

# Only a newer meson gives the module the name of the stable ABI, which a free-threaded Python lacks.
free_threaded = '@0@'.format(python.get_variable('Py_GIL_DISABLED', 0)) == '1'
stable_abi = meson.version().version_compare('>= 1.3.0') and not free_threaded ? {'limited_api': '3.10'} : {}

# The library is linked in, so the package needs no other file of this project.
native = python.extension_module(
  '_native',
  'native/boards.c',
  'native/call.c',
  'native/counts.c',
  'native/distributed.c',
  'native/journals.c',
  'native/module.c',
  'native/positions.c',
  include_directories: internal_include,
  link_with: libnqueens.get_static_lib(),
  dependencies: [python.dependency(include_type: 'system'), library_dependencies],
  subdir: 'nqueens',
  install: true,
  kwargs: stable_abi,
)
# For `python -m nqueens`.
executable(
  '_program',
  objects: nqueens.extract_all_objects(recursive: false),
  link_with: cli_shared,
  dependencies: [internal_dep, jansson],
  install: true,
  install_dir: python.get_install_dir(pure: false, subdir: 'nqueens'),
)
python.install_sources(
  'nqueens/__init__.py',
  'nqueens/__main__.py',
  'nqueens/_boards.py',
  'nqueens/_calls.py',
  'nqueens/_checks.py',
  'nqueens/_counts.py',
  'nqueens/_dealer.py',
  'nqueens/_distribute.py',
  'nqueens/_distribute_command.py',
  'nqueens/_journals.py',
  'nqueens/_loading.py',
  'nqueens/_layouts.py',
  'nqueens/_native.pyi',
  'nqueens/_positions.py',
  'nqueens/_solutions.py',
  'nqueens/_worker.py',
  'nqueens/py.typed',
  subdir: 'nqueens',
  pure: false,
)
