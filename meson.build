project(
  'nqueens',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'cpp_std=c++14', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')

# POSIX, and madvise, beside strict C11.
add_project_arguments('-D_GNU_SOURCE', '-D_DARWIN_C_SOURCE', language: 'c')
add_project_arguments(
  cc.get_supported_arguments('-Wmissing-prototypes', '-Wstrict-prototypes', '-Wvla'),
  language: 'c',
)
if cc.get_id() == 'gcc'
  # GCC 12 rewrites some loops to address memory from a null base, then takes that for a null
  # access and drops the whole call. It drops sort_by_heat, and every count comes out wrong.
  add_project_arguments('-fno-delete-null-pointer-checks', language: 'c')
endif

public_include = include_directories('include')
install_headers('include/nqueens.h')

subdir('src')
if not meson.is_subproject()
  subdir('tests')
  subdir('bench')
endif

install_man('docs/nqueens.1')
manual = get_option('datadir') / 'doc/nqueens'
install_data('README.md', 'LICENSE', install_dir: manual)
install_subdir('docs', exclude_files: 'nqueens.1', install_dir: manual)
install_data(
  'scripts/completion/nqueens.bash',
  rename: 'nqueens',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
install_data('scripts/completion/_nqueens', install_dir: get_option('datadir') / 'zsh/site-functions')
