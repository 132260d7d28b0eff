project(
  'nqueens',
  'c',
  version: '1.3.0',
  license: 'MIT',
  meson_version: '>= 0.61.0',
  default_options: ['c_std=c11', 'cpp_std=c++14', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')

for_windows = host_machine.system() == 'windows'
if for_windows
  # There GCC aligns the stack to 16 bytes, but spills wider vectors as if it had aligned it for them
  # (its bug 54412). The assembler can turn those moves into ones that need no alignment.
  add_project_arguments(cc.get_id() == 'gcc' ? ['-Wa,-muse-unaligned-vector-move'] : [], language: 'c')
  add_project_arguments('-D_WIN32_WINNT=0x0A00', '-D_USE_MATH_DEFINES', language: 'c')
  # Each thread gets as much as on Linux.
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
else
  # POSIX, and madvise, beside strict C11.
  add_project_arguments('-D_GNU_SOURCE', '-D_DARWIN_C_SOURCE', language: 'c')
endif
add_project_arguments(
  cc.get_supported_arguments('-Wmissing-prototypes', '-Wstrict-prototypes', '-Wvla'),
  language: 'c',
)
if cc.get_id() == 'gcc'
  # GCC 12.2, 12.3 and 13.2 can rewrite a loop to address one array from another through a null base.
  # A later pass takes that for a null access, and drops the loop's stores, which would miscount.
  # As a project argument, the flag also reaches a subproject and a wheel.
  add_project_arguments('-fno-delete-null-pointer-checks', language: 'c')
  if cc.version().version_compare('< 12')
    # GCC 8 warns falsely where a designated initializer holds a compound literal.
    add_project_arguments('-Wno-missing-field-initializers', language: 'c')
  endif
endif

public_include = include_directories('include')
for_wheel = get_option('python') == 'only'

subdir('src')
if get_option('python') != 'no'
  subdir('python')
endif
if for_wheel
  subdir_done()
endif
manual = get_option('datadir') / 'doc/nqueens'
subdir('results')
subdir('python/timing')
if not meson.is_subproject()
  subdir('tests')
  subdir('bench')
endif

install_headers('include/nqueens.h')
if not for_windows
  install_data('scripts/slurm', rename: 'nqueens-slurm', install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')
endif
install_man('docs/nqueens.1')
install_data('README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', 'LICENSE', install_dir: manual)
install_subdir('docs', exclude_files: 'nqueens.1', install_dir: manual)
install_data(
  'scripts/completion/nqueens.bash',
  rename: 'nqueens',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
install_data('scripts/completion/_nqueens', install_dir: get_option('datadir') / 'zsh/site-functions')
