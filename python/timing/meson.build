timing_folder = get_option('datadir') / 'nqueens'
install_data(
  '__init__.py', 'cases.py', 'compare.py', 'plots.py', 'process.py', 'ratios.py', 'recipe.py', 'report.py',
  'reproduce.py', 'scores.py', 'sources.py',
  install_dir: timing_folder / 'timing',
)
foreach tool : ['compare', 'reproduce']
  configure_file(
    input: 'launcher.py.in',
    output: 'nqueens-' + tool,
    configuration: {
      'TOOL': tool,
      'PROGRAMS': get_option('prefix') / get_option('bindir'),
      'MODULES': get_option('prefix') / timing_folder,
    },
    install_dir: get_option('bindir'),
    install_mode: 'rwxr-xr-x',
  )
endforeach
