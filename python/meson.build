python = import('python').find_installation()

# The library is linked in, so the package needs no other file of this project.
native = python.extension_module(
  '_native',
  'native/boards.c',
  'native/call.c',
  'native/counts.c',
  'native/journals.c',
  'native/module.c',
  include_directories: public_include,
  link_with: libnqueens.get_static_lib(),
  dependencies: [python.dependency(include_type: 'system'), library_dependencies],
  subdir: 'nqueens',
  install: true,
)
python.install_sources(
  'nqueens/__init__.py',
  'nqueens/_boards.py',
  'nqueens/_calls.py',
  'nqueens/_checks.py',
  'nqueens/_counts.py',
  'nqueens/_journals.py',
  'nqueens/_layouts.py',
  'nqueens/_native.pyi',
  'nqueens/_solutions.py',
  'nqueens/py.typed',
  subdir: 'nqueens',
  pure: false,
)
